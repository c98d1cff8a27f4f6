// Loops of the kind that courses time, each on the first run of its program. KERNELS=pi,primes narrows it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { setting } from '../build/cache.mjs';
import { inFolder } from '../native.mjs';
import { edited, geometricMean, inLab, median, medianOf, printedNatively, ratioOf } from './measure.mjs';

/** @typedef {import('./measure.mjs').Row} Row */

const ALL = fs.readdirSync(new URL('programs/kernels', import.meta.url)).flatMap((file) => file.match(/.*(?=\.c$)/) ?? []);
const KERNELS = process.env.KERNELS?.split(',') ?? ALL;
const RUNS = 3;

const filesOf = (/** @type {string} */ kernel) => ({ ...edited(`kernels/${kernel}.c`), ...edited('kernels/timed.h') });

/** Valgrind is too slow to run them all. */
const BESIDE_VALGRIND = spawnSync('valgrind', ['--version']).error ? [] : ['jacobi', 'monte_carlo'];

/** The words that each run prints. @param {string} kernel @param {string} level */
const withGcc = (kernel, level, isUnderValgrind = false) =>
  inFolder(filesOf(kernel), (run, folder) => {
    run([setting('MPICH_MPICC'), level, `kernels/${kernel}.c`, '-lm', '-o', 'program']);
    if (isUnderValgrind) return [run(['valgrind', '-q', './program']).split(' ')];
    return Array.from({ length: RUNS }, () => printedNatively('MPICH', folder, 1, []).split(' '));
  });

/** What counting operations costs, and how the time that it gives compares with gcc's.
 * @param {import('./measure.mjs').Lab} lab @returns {AsyncGenerator<Row | string>} */
export async function* counting(lab) {
  const run = (/** @type {string} */ kernel, /** @type {object} */ settings) => lab.run({ files: filesOf(kernel), ranks: 1, ...settings });
  for (const kernel of ALL) await run(kernel, { mode: 'fast' });
  for (const mode of ['fast', 'check']) {
    const ratios = [];
    for (const kernel of KERNELS) {
      const time = (/** @type {object} */ machine) => medianOf(RUNS, async () => (await run(kernel, { mode, ...machine })).timings.runMs);
      ratios.push((await time({ cluster: {} })) / (await time({})));
    }
    yield { work: `Counting operations, ${mode} mode, geometric mean`, ratio: geometricMean(ratios), target: 1.3 };
    yield { work: `Counting operations, ${mode} mode, the worst`, ratio: Math.max(...ratios), target: 1.3 };
  }
  const ratios = [];
  for (const kernel of KERNELS) {
    const simulated = parseFloat((await run(kernel, { mode: 'fast', cluster: {} })).ranks[0].stdout);
    ratios.push(simulated / median(withGcc(kernel, '-O2').map(([milliseconds]) => Number(milliseconds))));
  }
  const [least, mean, most] = [Math.min(...ratios), geometricMean(ratios), Math.max(...ratios)].map((ratio) => ratio.toFixed(2));
  yield `| Simulated time of the kernels against gcc -O2 | | from ${least}× to ${most}× | ${mean}× | | |`;
}

/** @param {import('./measure.mjs').Lab} lab @returns {AsyncGenerator<Row>} */
export async function* compute(lab) {
  // During its first builds the browser is still optimising clang, and a kernel would queue behind that.
  for (const kernel of ALL) await inLab(lab, { files: filesOf(kernel), ranks: 1, mode: 'fast' });
  for (const [mode, level, target] of /** @type {const} */ ([['fast', '-O2', 1.2], ['check', '-O0', 1.5]])) {
    const ratios = [];
    for (const kernel of KERNELS) {
      const native = withGcc(kernel, level);
      const time = await medianOf(RUNS, async () => {
        const [milliseconds, result] = (await inLab(lab, { files: filesOf(kernel), ranks: 1, mode })).printed.split(' ');
        if (result !== native[0][1]) throw new Error(`${kernel} gives ${result} in ${mode} mode, and ${native[0][1]} with gcc`);
        return Number(milliseconds);
      });
      const beside = { [`gcc ${level}`]: median(native.map(([milliseconds]) => Number(milliseconds))) };
      if (mode === 'check' && BESIDE_VALGRIND.includes(kernel)) beside.Valgrind = Number(withGcc(kernel, level, true)[0][0]);
      const row = { work: `Compute, ${kernel.replace('_', ' ')}, ${mode} mode`, lab: time, beside, target };
      ratios.push(ratioOf(row));
      yield row;
    }
    yield { work: `Compute loops in main, first run, ${mode} mode, geometric mean`, ratio: geometricMean(ratios), target };
  }
}
