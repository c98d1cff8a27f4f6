// What a breakpoint in a hot loop adds to a run.
import { medianOf } from './measure.mjs';

const SOURCE = `#include <mpi.h>
static double cells[1000000];
int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    for (int step = 0; step < 20; step++)
        for (int i = 0; i < 1000000; i++)
            cells[i] += i;
    MPI_Finalize();
}`;

/** @param {import('./measure.mjs').Lab} lab @returns {AsyncGenerator<import('./measure.mjs').Row>} */
export async function* variables(lab) {
  const time = (/** @type {object[]} */ breakpoints) =>
    medianOf(5, async () => (await lab.run({ files: { 'main.c': SOURCE }, ranks: 2, breakpoints })).timings.runMs);
  const beside = { 'without it': await time([]) };
  yield { work: 'A breakpoint on a line that runs 20 million times, 2 ranks', lab: await time([{ file: 'main.c', line: 7 }]), beside, target: 3 };
}
