// Starting and switching threads, beside glibc's pthreads.
import { setting } from '../build/cache.mjs';
import { inFolder } from '../native.mjs';
import { edited, inLab } from './measure.mjs';

const WORKS = ['Start and join a thread', 'pthread barrier, 8 threads', 'Hand a turn on by a condition variable'];

/** @param {import('./measure.mjs').Lab} lab @returns {AsyncGenerator<import('./measure.mjs').Row>} */
export async function* pthreads(lab) {
  const request = { files: edited('pthreads.c'), ranks: 1, mode: 'fast' };
  const native = inFolder(request.files, (run) => {
    run([setting('MPICH_MPICC'), '-O2', '-pthread', 'pthreads.c', '-o', 'program']);
    return run(['./program']);
  });
  // The first run compiles, and warms the runtime.
  await inLab(lab, request);
  const [own, beside] = [(await inLab(lab, request)).printed, native].map((line) => line.split(' ').map(Number));
  yield* WORKS.map((work, index) => ({ work, lab: own[index], beside: { glibc: beside[index] }, target: 1 }));
}
