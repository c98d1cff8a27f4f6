// What it costs to look for races: four threads in check mode, beside gcc's ThreadSanitizer on all cores.
import { inFolder } from '../native.mjs';
import { edited, inLab, median } from './measure.mjs';

const RUNS = 3;

const partsOf = (/** @type {string} */ printed) => printed.trim().split('\n').map((line) => line.split(','));

/** @param {import('./measure.mjs').Lab} lab @returns {AsyncGenerator<import('./measure.mjs').Row>} */
export async function* races(lab) {
  const native = inFolder(edited('races.c'), (run) => {
    run(['gcc', '-O0', '-fsanitize=thread', '-pthread', 'races.c', '-o', 'program']);
    return Array.from({ length: RUNS }, () => partsOf(run(['./program'])));
  });
  /** @type {string[][][]} */
  const own = [];
  while (own.length < RUNS) own.push(partsOf((await inLab(lab, { files: edited('races.c'), ranks: 1 })).printed));
  for (const [part, [name, , result]] of native[0].entries()) {
    if (own[0][part][2] !== result) throw new Error(`the ${name} gives ${own[0][part][2]}, and ${result} with gcc`);
    const [time, sanitized] = [own, native].map((runs) => median(runs.map((parts) => Number(parts[part][1]))));
    yield { work: `Finding races, ${name}, 4 threads`, lab: time, beside: { ThreadSanitizer: sanitized }, target: 1 };
  }
}
