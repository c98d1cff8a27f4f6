// Reads `answers.txt`, and makes each of its answers a whole program.
import assert from 'node:assert/strict';
import fs from 'node:fs';

/** What the message of each outcome says. */
const OUTCOMES = {
  right: /^$/,
  output: /should print/,
  finding: /ends in an error|gets a warning/,
  way: /does not allow/,
  calls: /one call too many/,
  missing: /never calls/,
  blocking: /must be nonblocking/,
  derived: /derived datatype/,
  unheard: /no message brings it/,
  unused: /does not come from its messages/,
  received: /should receive/,
  alone: /but rank 0 does/,
  repeated: /the ranks repeat it/,
  idle: /No rank does any/,
};
const ABBREVIATIONS = `#define W MPI_COMM_WORLD
#define S MPI_STATUS_IGNORE
#define N ({ int ranks; MPI_Comm_size(W, &ranks); ranks; })
#define EACH for (int r = 0, end = N; r < end; r++)
#define BUFFER static char room[999]; MPI_Buffer_attach(room, sizeof room);
`;

/** @param {string} starter @param {string} solution @param {string} code */
function program(starter, solution, code) {
  const [old, replacement] = code.split(' => ');
  if (replacement !== undefined) {
    const piece = solution.includes(old) ? old : old.replaceAll('\\n', '\n');
    assert.ok(solution.includes(piece), old);
    return solution.replace(piece, () => replacement);
  }
  const [given, solved] = [starter.split('\n'), solution.split('\n')];
  const first = solved.findIndex((line, index) => line !== given[index]);
  const last = solved.findLastIndex((line, index) => line !== given.at(index - solved.length));
  return solved.toSpliced(first, last + 1 - first, code).join('\n');
}

/** Each exercise with its lesson, as `mpilab.mark` takes it, and its answers. */
export const exercises = () =>
  fs.readFileSync('tests/support/answers.txt', 'utf8').split('\n[').slice(1).map((section) => {
    const [head, ...lines] = section.trim().split('\n');
    const id = head.slice(0, -1);
    const isBuiltIn = fs.existsSync(`assets/lessons/${id}`);
    const folder = `${isBuiltIn ? 'assets/lessons' : 'tests/support/marked'}/${id}`;
    const files = Object.fromEntries(fs.readdirSync(folder).map((name) => [name, fs.readFileSync(`${folder}/${name}`, 'utf8')]));
    const answers = lines.map((line) => {
      const [outcome, extension, ...words] = line.split(' ');
      const solution = Object.keys(files).find((name) => name.endsWith(`.solution.${extension}`)) ?? '';
      const source = program(files[solution.replace('.solution', '')], files[solution], words.join(' '));
      const message = OUTCOMES[/** @type {keyof OUTCOMES} */ (outcome)];
      return { line, isRight: outcome === 'right', message, files: { [`mine.${extension}`]: (extension === 'c' ? ABBREVIATIONS : '') + source } };
    });
    return { id, lesson: isBuiltIn ? { builtIn: id } : { files }, answers };
  });
