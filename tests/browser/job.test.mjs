// The life of a run in a real browser: requests, limits, Stop, failing workers, and the sandbox.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { SOURCE, assertWorks, greetings, kinds, outputs, request, runAndStop, workersNamed } from '../support/actions.mjs';
import { BROWSERS, TRANSPORTS, useLab } from '../support/lab.mjs';

for (const browser of BROWSERS) {
  describe(`runs in ${browser}`, () => {
    const lab = useLab({ browser });

    for (const transport of TRANSPORTS) {
      test(`${transport}: a message larger than any ring arrives whole`, async () => {
        assert.equal((await assertWorks(lab, 3, { transport }, 'large')).transport, transport);
      });

      test(`${transport}: the time limit ends a rank that computes, and keeps the output`, async () => {
        const report = await lab.run(request('spin', 2, { transport, timeLimitMs: 1000 }));
        assert.deepEqual([report.status, kinds(report), outputs(report)], ['stopped', ['limit'], greetings(2)]);
        await assertWorks(lab, 2, { transport });
      });
    }

    test('the same mistake on all ranks is one finding', async () => {
      const { findings } = await lab.run(request('divide', 3));
      assert.deepEqual(findings.map(({ places }) => places.map(({ rank }) => rank).sort()), [[0, 1, 2]]);
    });

    test('runs that overlap take turns, and Stop ends them all', async () => {
      await Promise.all([1, 3, 2].map((ranks) => assertWorks(lab, ranks)));
      const reports = await runAndStop(lab, [request('sleep', 2), request('sleep', 2)], 1000);
      assert.deepEqual(reports.map((report) => [report.status, outputs(report)]), [['stopped', greetings(2)], ['stopped', ['', '']]]);
    });
  });
}

describe('pages one after another', () => {
  const lab = useLab();
  test("a page that was left gives its ranks' memories back", async () => {
    await assertWorks(lab, 48);
    await lab.load('?lesson=scatter');
    await assertWorks(lab, 48);
  });
});

describe('runs', () => {
  let brokenFile = '';
  const lab = useLab({ intercept: (file, response) => brokenFile && file.startsWith(brokenFile) && Boolean(response.writeHead(503).end()) });

  test('a malformed request is rejected with the name of its field', async () => {
    const faults = { files: [undefined, {}, 'main.c', { 'main.c': 7 }], ranks: [undefined, 0, 1.5, '4'], args: ['a', [1]], flags: [{}] };
    Object.assign(faults, { stdin: [3], mode: ['quick'], transport: ['tcp'], timeLimitMs: [-1, '5'], main: ['absent.py'], algorithm: ['star'], schedule: [[1]], rank: [3] });
    for (const [field, value] of Object.entries(faults).flatMap(([name, values]) => values.map((one) => [name, one]))) {
      await assert.rejects(lab.page.evaluate((sent) => window.mpilab.run(sent), request('sum', 2, { [field]: value })), new RegExp(`\`${field}`));
    }
    await assert.rejects(lab.page.evaluate(() => window.mpilab.run()), /object/);
    await assert.rejects(lab.page.evaluate(() => window.mpilab.mark()), /`lesson` must be/);
    await assert.rejects(lab.page.evaluate(() => window.mpilab.mark({ builtIn: 'fix-ring' }, 'text')), /`files` must be/);
  });

  test('a stop at once ends a run and a marking', async () => {
    const [report, verdict] = await lab.page.evaluate((sent) => {
      const started = [window.mpilab.run(sent), window.mpilab.mark({ builtIn: 'fix-ring' }, { 'ring.c': sent.files['main.c'] })];
      window.mpilab.stop();
      return Promise.all(started);
    }, request('sum', 2));
    assert.deepEqual([report.status, verdict], ['stopped', { passed: false, score: null, message: 'Marking was stopped.', cases: [] }]);
  });

  test('48 ranks run again and again, also after a terminated run, 49 are simulated, and 1,025 are a finding', async () => {
    for (const transport of TRANSPORTS) await assertWorks(lab, 48, { transport });
    await lab.run(request('spin', 48, { timeLimitMs: 300 }));
    await assertWorks(lab, 48);
    assert.ok((await lab.run(request('sum', 49))).timings.simulatedMs > 0);
    assert.deepEqual(kinds(await lab.run(request('sum', 1025))), ['limit']);
  });

  test('a flood of output is cut at the limit', async () => {
    const { findings, printed } = await lab.page.evaluate(async (sent) => {
      const report = await window.mpilab.run(sent);
      return { findings: report.findings, printed: report.ranks[0].stdout.length + report.ranks[1].stdout.length };
    }, request('flood', 2));
    assert.deepEqual([kinds({ findings }), printed], [['limit'], 16 << 20]);
  });

  test('messages that fill the memory are a finding', async () => {
    const report = await lab.run(request('hoard', 1));
    assert.deepEqual([kinds(report)[0], outputs(report)], ['limit', greetings(1)], report.findings[0].text);
    assert.match(report.findings.at(-1).message, /ahead of the receives/);
    assert.equal(report.findings[0].places[0].line, SOURCE.split('\n').findIndex((line) => line.includes('hoard')) + 1);
    await assertWorks(lab, 2);
  });

  for (const name of ['rank', 'job']) {
    test(`a ${name} worker that dies is a finding, with the output so far`, async () => {
      await lab.load();
      await assertWorks(lab, 2);
      const running = lab.run(request('sleep', 2, { transport: 'post-message' }));
      await new Promise((resolve) => setTimeout(resolve, 1000));
      for (const worker of await workersNamed(lab, name)) await worker.evaluate('setTimeout(() => { throw new Error("out of luck"); })').catch(() => {});
      const report = await running;
      assert.deepEqual([kinds(report), outputs(report)], [['unsupported'], greetings(2)]);
      assert.match(report.findings[0].message, /out of luck/);
      await assertWorks(lab, 2);
    });
  }

  test('a rank worker has neither storage nor the network', async () => {
    const [worker] = await workersNamed(lab, 'rank');
    const names = ['fetch', 'XMLHttpRequest', 'WebSocket', 'importScripts', 'indexedDB', 'caches', 'BroadcastChannel', 'Worker'];
    assert.deepEqual(await worker.evaluate((all) => all.filter((one) => one in self), names), []);
    assert.equal(await worker.evaluate(() => self.navigator?.storage), undefined);
    assert.equal(await worker.evaluate(`import('${lab.server.url}probe.js').catch(() => 'refused')`), 'refused');
    assert.ok(!lab.server.requested.includes('probe.js'));
  });

  test('a failing schedule can be run', async () => {
    const racing = { files: { 'main.c': fs.readFileSync('tests/programs/ranks/next_round_overtakes.c', 'utf8') }, ranks: 3 };
    const { status, findings } = await lab.run(racing);
    assert.deepEqual([status, findings[0].kind], ['finished', 'message-race']);
    assert.ok(kinds(await lab.run({ ...racing, schedule: findings[0].schedule })).includes('message-mismatch'));

    const student = new Student(lab.page);
    await student.setRanks(3);
    await student.paste(racing.files['main.c']);
    await student.run();
    await student.press('Run the failing schedule');
    await student.settle();
    assert.match((await student.texts('.finding.error .what')).join(), /MPI_DOUBLE/);
  });

  test('a runner that cannot be loaded is a finding, and the next run tries again', async () => {
    brokenFile = 'runner-';
    await lab.page.setCacheEnabled(false);
    await lab.load();
    assert.match((await lab.run(request('sum', 2))).findings[0].message, /HTTP 503/);
    brokenFile = '';
    await assertWorks(lab, 2);
  });
});

describe('runs on a page that is not isolated', () => {
  const lab = useLab({ isolated: false });

  test('use postMessage, and refuse shared memory', async () => {
    assert.equal((await assertWorks(lab, 2)).transport, 'post-message');
    assert.match((await lab.run(request('sum', 2, { transport: 'shared-memory' }))).findings[0].message, /isolated/);
  });
});
