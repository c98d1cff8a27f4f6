// Makes small right programs from a seed, out of pieces of careless but common C and C++.
import { C_ONLY, COMMON, CPP_ONLY } from './pieces.mjs';

/** Seeded choices. @param {number} seed */
function diceOf(seed) {
  let state = BigInt(seed) * 2654435761n;
  /** From `low` to `high`, which is included. @param {number} low @param {number} high */
  const between = (low, high) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return low + (Number(state >> 33n) % (high - low + 1));
  };
  return { between, /** @template T @param {T[]} list */ pick: (list) => list[between(0, list.length - 1)] };
}

/** @typedef {ReturnType<typeof diceOf>} Dice */
/** Statements that see `rank` and `size`, and what goes before and after `main`. `id` makes its names unique.
 * @typedef {(dice: Dice, id: string) => { body: string, before?: string, after?: string }} Piece */

const PIECES = 16;
const HEADERS = {
  c: 'mpi.h math.h stdarg.h stddef.h stdio.h stdlib.h string.h',
  cpp: 'mpi.h algorithm cmath cstdarg cstddef cstring iomanip iostream map memory numeric sstream vector',
};

/** An odd seed gives C, and an even one C++. @param {number} seed */
export function carelessProgram(seed) {
  const [dice, language] = [diceOf(seed), seed % 2 ? 'c' : 'cpp'];
  const kinds = [...COMMON, ...(language === 'c' ? C_ONLY : CPP_ONLY)];
  const pieces = Array.from({ length: PIECES }, (_, index) => dice.pick(kinds)(dice, `p${index}`));
  const source = [
    ...HEADERS[language].split(' ').map((header) => `#include <${header}>`),
    language === 'cpp' ? 'using namespace std;' : '',
    ...pieces.map(({ before }) => before ?? ''),
    `${dice.pick(['int', 'int', ''])} main(int argc, char ${dice.pick(['**argv', '*argv[]'])}) {`,
    'int rank, size;',
    'MPI_Init(&argc, &argv); MPI_Comm_rank(MPI_COMM_WORLD, &rank); MPI_Comm_size(MPI_COMM_WORLD, &size);',
    ...pieces.map(({ body }) => `{\n${body}\n}`),
    'MPI_Finalize();\nreturn 0;\n}',
    ...pieces.map(({ after }) => after ?? ''),
  ].join('\n');
  return { files: { [`main.${language}`]: source }, ranks: dice.between(1, 3), flags: [], args: [], stdin: '' };
}
