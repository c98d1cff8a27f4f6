// An OpenMP region and a barrier beside gcc's libgomp, with more threads than cores.
import os from 'node:os';
import { setting } from '../build/cache.mjs';
import { inFolder } from '../native.mjs';
import { edited, inLab, median } from './measure.mjs';

const RUNS = 3;

/** @param {import('./measure.mjs').Lab} lab @returns {AsyncGenerator<import('./measure.mjs').Row>} */
export async function* teams(lab) {
  const files = edited('teams.c');
  for (const threads of [2, 8].map((times) => Math.min(256, times * os.availableParallelism()))) {
    const native = inFolder(files, (run) => {
      run([setting('MPICH_MPICC'), '-O2', '-fopenmp', 'teams.c', '-o', 'program']);
      return Array.from({ length: RUNS }, () => run(['env', `OMP_NUM_THREADS=${threads}`, './program']));
    });
    /** @type {string[]} */
    const own = [];
    while (own.length < RUNS) own.push((await inLab(lab, { files, ranks: 1, threads, mode: 'fast' })).printed);
    for (const [index, name] of ['Parallel region', 'OpenMP barrier'].entries()) {
      const time = (/** @type {string[]} */ printed) => median(printed.map((line) => Number(line.split(' ')[index])));
      yield { work: `${name}, ${threads} threads`, lab: time(own), beside: { libgomp: time(native) }, target: 1 };
    }
  }
}
