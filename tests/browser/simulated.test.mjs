// The simulated cluster, beyond the times that tests/programs/cluster checks. PROGRAMS=. runs every program on it.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertWorks, kinds } from '../support/actions.mjs';
import { useLab } from '../support/lab.mjs';
import { assertReport, programs } from '../support/programs.mjs';

const SAMPLES = /(callbacks|task_farm|parallel_io|polling_for_ever|everyone_receives_first|one_sided)\.c/;

const RELAY = `#include <mpi.h>
#include <unistd.h>
int main(int argc, char **argv) {
  static char data[20000];
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank) MPI_Recv(data, 20000, MPI_CHAR, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  usleep(5000);
  if (rank < 2) MPI_Send(data, 20000, MPI_CHAR, rank + 1, 0, MPI_COMM_WORLD);
  MPI_Finalize();
}`;

const IN_TURN = `#include <mpi.h>
#include <stdio.h>
#include <unistd.h>
int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  sleep(3 - rank);
  FILE *log = fopen("log", "a");
  fprintf(log, "%d", rank);
  fclose(log);
  if (argc > 1 && rank == 3) for (volatile int i = 0;; i++) i = 0;
  printf("done");
  MPI_Finalize();
}`;

const round = (ms) => Math.round(ms * 100) / 100;

describe('the simulated cluster', () => {
  const lab = useLab();

  for (const program of programs().filter(({ name, request }) => !request.cluster && (process.env.PROGRAMS || SAMPLES.test(name)))) {
    test(program.name, async () => {
      for (const mode of program.modes) assertReport(program, await lab.run({ ...program.request, mode, cluster: {} }), mode);
    });
  }

  test('the profile has each line\'s times and the critical path, in both modes', async () => {
    const cluster = { coresPerNode: 1, latencyUs: 1000, bandwidthGBs: 0.01 };
    for (const mode of ['check', 'fast']) {
      const { profile, timings } = await lab.run({ files: { 'relay.c': RELAY }, ranks: 3, mode, cluster });
      const times = (rank, line) => {
        const { computingMs, transferringMs, waitingMs } = profile.lines[rank].find((spent) => spent.line === line);
        return [computingMs, transferringMs, waitingMs].map(round);
      };
      assert.equal(round(timings.simulatedMs), 21);
      assert.deepEqual([times(2, 8), times(2, 9), times(1, 10)], [[0, 3, 13], [5, 0, 0], [0, 2, 0]]);
      const legs = profile.criticalPath.filter(({ startMs, endMs }) => endMs - startMs > 0.01);
      assert.deepEqual(legs.map(({ from, to, endMs }) => [from, to, round(endMs)]), [[0, 0, 5], [0, 1, 8], [1, 1, 13], [1, 2, 16], [2, 2, 21]]);
    }
  });

  test('files are written in the order of simulated time', async () => {
    const { written, timings } = await lab.run({ files: { 'turn.c': IN_TURN }, ranks: 4, cluster: {} });
    assert.deepEqual([atob(written.log), round(timings.simulatedMs)], ['3210', 3000]);
  });

  test('an endless loop meets the time limit on its line, and the next run works', async () => {
    const report = await lab.run({ files: { 'turn.c': IN_TURN }, ranks: 4, args: ['spin'], cluster: {}, timeLimitMs: 500 });
    assert.deepEqual([kinds(report), report.findings[0].places.map(({ rank, line }) => [rank, line])], [['limit'], [[3, 12]]]);
    await assertWorks(lab, 5, { cluster: {} });
  });

  test('a machine that cannot exist is refused, with the figure', async () => {
    for (const [cluster, named] of [[{ bandwidthGBs: 0 }, /cluster\.bandwidthGBs/], [{ latency: 1 }, /`latency`/], [5, /`cluster`/]]) {
      await assert.rejects(lab.run({ files: { 'a.c': '' }, ranks: 2, cluster }), named);
    }
  });

  test('a run on this computer has no simulated time', async () => {
    const report = await lab.run({ files: { 'relay.c': RELAY }, ranks: 3 });
    assert.deepEqual(['simulatedMs' in report.timings, 'profile' in report], [false, false]);
  });
});
