// Fast mode with more ranks than cores, where ranks take turns on a worker.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { FILES, assertWorks, greetings, kinds, outputs, request, runAndStop, workersNamed } from '../support/actions.mjs';
import { BROWSERS, TRANSPORTS, useLab } from '../support/lab.mjs';

const haveCores = (lab, cores) =>
  lab.page.evaluate((value) => void Object.defineProperty(navigator, 'hardwareConcurrency', { value, configurable: true }), cores);

for (const browser of BROWSERS) {
  describe(`shared workers in ${browser}`, () => {
    const lab = useLab({ browser });

    for (const transport of TRANSPORTS) {
      const fast = { transport, mode: 'fast' };

      test(`${transport}: any number of ranks works on any number of cores`, async () => {
        for (const [ranks, cores] of [[2, 1], [7, 2], [11, 3], [48, 1], [48, 5]]) {
          await haveCores(lab, cores);
          await assertWorks(lab, ranks, fast);
        }
      });

      test(`${transport}: large messages, a stream, timers and sleep work as on workers of their own`, async () => {
        await haveCores(lab, 2);
        for (const action of ['large', 'stream', 'nap']) await assertWorks(lab, 6, fast, action);
        await haveCores(lab, 1);
        await assertWorks(lab, 4, fast, 'timers');
      });

      test(`${transport}: a crash, a deadlock, the time limit and Stop end the run, and keep the output`, async () => {
        await haveCores(lab, 2);
        const ends = { abort: ['program-error'], divide: ['program-error'], hang: ['deadlock'], spin: ['limit'] };
        for (const [action, expected] of Object.entries(ends)) {
          const report = await lab.run(request(action, 6, { ...fast, ...(action === 'spin' && { timeLimitMs: 500 }) }));
          assert.deepEqual([report.status, kinds(report), outputs(report)], ['stopped', expected, greetings(6)], action);
          if (action === 'abort') assert.deepEqual(report.findings[0].places.map(({ rank }) => rank), [1]);
        }
        const [stopped] = await runAndStop(lab, [request('chatter', 6, fast)], 300);
        assert.deepEqual([stopped.status, kinds(stopped)], ['stopped', []]);
        await assertWorks(lab, 6, fast);
      });
    }
  });
}

describe('which ranks share workers', () => {
  const lab = useLab();
  const workersFor = async (more) => {
    await lab.load();
    await haveCores(lab, 2);
    await assertWorks(lab, 4, { mode: 'fast', ...more });
    return (await workersNamed(lab, 'rank')).length;
  };

  test('in fast mode, those of any program', async () => {
    for (const files of Object.values(FILES)) assert.equal(await workersFor({ files }), 2);
  });

  test('not in check mode, or with a chosen algorithm', async () => {
    for (const more of [{ mode: 'check' }, { algorithm: 'linear' }]) assert.equal(await workersFor(more), 4);
  });

  test('a rank that spins silences no neighbour, and the time limit names its line', async () => {
    await haveCores(lab, 1);
    const c = '#include <stdio.h>\n#include <mpi.h>\nint main(void) {\n  int rank;\n  MPI_Init(0, 0);\n  MPI_Comm_rank(MPI_COMM_WORLD, &rank);\n  puts("up");\n  while (rank == 0) {}\n  MPI_Finalize();\n}';
    const python = 'from mpi4py import MPI\nprint("up", flush=True)\nwhile MPI.COMM_WORLD.rank == 0: pass';
    for (const [files, line] of [[{ 'a.c': c }, 8], [{ 'a.py': python }, 3]]) {
      const report = await lab.run({ files, ranks: 3, mode: 'fast', timeLimitMs: 2000 });
      assert.deepEqual(outputs(report), ['up\n', 'up\n', 'up\n']);
      assert.deepEqual(report.findings.map(({ kind, places }) => [kind, places.map((at) => [at.rank, at.line])]), [['limit', [[0, line]]]]);
    }
  });

  test("48 ranks change between the modes within the browser's memories", async () => {
    for (const mode of ['check', 'fast', 'check', 'fast']) await assertWorks(lab, 48, { mode });
  });
});
