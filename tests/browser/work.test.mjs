// The count of each rank's work, on which `balanced` rests.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useLab } from '../support/lab.mjs';

const C = `#include <mpi.h>
#include <unistd.h>
int down(int n) { return n ? 1 + down(n - 1) : 0; }
int main(int argc, char **argv) {
    int rank, sum = 0, is_there = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < 1000 * rank; i++) sum += i;
    if (rank == 2) sum += down(500);
    if (rank == 1) usleep(50000), MPI_Send(&sum, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    if (rank == 0) {
        while (!is_there) MPI_Iprobe(1, 0, MPI_COMM_WORLD, &is_there, MPI_STATUS_IGNORE);
        MPI_Recv(&sum, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Finalize();
}
`;
const PYTHON = `from mpi4py import MPI
import numpy as np
rank, total = MPI.COMM_WORLD.rank, 0
if rank == 1:
    for i in range(100_000):
        total += i
if rank == 2:
    total = np.arange(100_000.0).sum()
MPI.COMM_WORLD.allreduce(total)
`;

describe('work', () => {
  const lab = useLab();
  const workOf = async (files) => {
    const report = await lab.run({ files, ranks: 3 });
    assert.deepEqual([report.status, report.findings], ['finished', []]);
    return report.ranks.map((rank) => rank.work);
  };
  const assertNear = (work, turns, slack) => assert.ok(work.every((it, rank) => Math.abs(it - turns[rank]) <= slack), `${work}`);

  test('C counts turns and recursive calls, but not a wait', async () => {
    const work = await workOf({ 'a.c': C });
    assertNear(work, [0, 1000, 2500], 5);
    assert.deepEqual(await workOf({ 'a.c': C }), work);
  });

  test('Python counts its own turns and the elements of new arrays, but not its imports', async () => {
    for (let run = 0; run < 2; run++) assertNear(await workOf({ 'a.py': PYTHON }), [0, 100_000, 100_000], 3000);
  });
});
