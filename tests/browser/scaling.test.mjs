// A student moves to the simulated cluster, studies a program there, and looks at one rank among many.
import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { assertAccessible, download, waitForText } from '../support/classroom.mjs';
import { useLab } from '../support/lab.mjs';

// Sleeping takes exactly its time: n µs on rank 0 alone, and 3n µs shared by all.
const AMDAHL = `#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(int argc, char **argv) {
  int rank, size, sum, n = argc > 1 ? atoi(argv[1]) : 80000;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (size == 3) return MPI_Abort(MPI_COMM_WORLD, 1);
  if (rank == 0) usleep(n);
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  usleep(3 * n / size);
  printf("I am %d\\n", rank);
  MPI_Finalize();
}`;

describe('scaling', () => {
  const lab = useLab({ query: '?lesson=own' });
  const value = (selector) => lab.page.$eval(selector, (field) => field.value);
  let student;
  before(() => void (student = new Student(lab.page)));

  /** Gives the rows of the CSV. */
  async function measure(label) {
    await student.press(label);
    await student.settle();
    const [names, ...rows] = String(await download(lab.page, () => student.press('CSV'))).trim().split('\r\n').map((line) => line.split(','));
    return rows.map((cells) => Object.fromEntries(names.map((name, nth) => [name, cells[nth]])));
  }
  const assertNear = (found, wanted) => assert.ok(Math.abs(found / wanted - 1) < 0.02, `${found} is not ${wanted}`);

  test('the machine outlasts a reload and goes into a link, and a bad figure is named', async () => {
    await student.paste(AMDAHL);
    await lab.page.click('.machine-button');
    await student.press('Simulated cluster', '.machine');
    await lab.page.select('.machines', 'Round numbers');
    await student.fill('#latencyUs', 'x');
    await waitForText(lab.page, '.machine .fault', /Latency, µs” must be a number from 0 to 10000000, not x/);
    await assertAccessible(lab.page);
    await student.fill('#latencyUs', '20');
    await student.fill('#threads', '2');
    await lab.page.reload();
    await student.press('Share');
    const link = new URL(await value('#share-link'));
    await lab.page.evaluate(() => localStorage.clear());
    await lab.load(link.hash);
    await lab.page.click('.machine-button');
    assert.deepEqual(await Promise.all(['#coresPerNode', '#latencyUs', '#threads'].map(value)), ['1', '20', '2']);
    await student.run();
    assert.equal(await student.text('.status'), 'Finished in 140 ms (simulated)');
  });

  test('a study finds the serial part, and a failed run has no time', async () => {
    await student.press('Performance');
    await student.fill('#study-counts', '1 2 3 8');
    await student.fill('#study-sizes', '4e5');
    const rows = await measure('Measure speed-up');
    for (const { ranks, seconds } of rows.filter((row) => row.ranks !== '3')) assertNear(seconds, 0.4 + 1.2 / ranks);
    assert.deepEqual(rows.map((row) => row.seconds === ''), [false, false, true, false]);
    assert.match(await student.text('.study .explanation'), /25% of the work is serial.*not plotted \(n = 400\s000; Ranks: 3\).*MPI_Abort/);
    assert.match(String(await student.saved('SVG')), /simulated cluster.*Amdahl/s);
    assert.match(await student.text('.view'), /Rank 0 computes longest: 140 ms.*Critical path/s);
    await assertAccessible(lab.page);
  });

  test('a ping-pong and a broadcast take the times of the model', async () => {
    await student.press('Ping-pong');
    await student.fill('#study-sizes', '1 1e5');
    for (const { size, seconds } of await measure('Measure')) assertNear(seconds, 20e-6 + size / 1e9);
    await student.press('Algorithms');
    await student.fill('#study-counts', '8');
    await student.fill('#study-sizes', '1e4');
    // A message takes 10 µs to leave and 20 µs to travel.
    const [linear, tree, ring] = await measure('Measure');
    for (const [row, microseconds] of [[linear, 7 * 10 + 20], [tree, 3 * 30], [ring, 7 * 30]]) assertNear(row.seconds, microseconds / 1e6);
    await student.fill('#latencyUs', '21');
    await lab.page.waitForSelector('.study .outdated-mark');
  });

  test('of 100 ranks, any can be looked at', async () => {
    await student.press('Buffers');
    await student.setRanks(100);
    await student.run();
    await student.fill('.look-at input', '97');
    await waitForText(lab.page, '.buffers .formula', /^sum = … \+ 96 \+ 97 \+ 98 \+ 99 = 4950$/);
    assert.deepEqual(await student.texts('.rank-output pre'), ['I am 97\n', 'I am 98\n', 'I am 99\n']);
    await student.press('Simulated time');
    await lab.page.waitForSelector('.timeline .critical');
    assert.deepEqual(lab.errors, []);
  });
});
