// What only Python needs: a clean start, the sandbox, source that does not parse, and one step for each call.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { describe, test } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { BROWSERS, TRANSPORTS, useLab } from '../support/lab.mjs';

const START = 'from mpi4py import MPI\nworld = MPI.COMM_WORLD\n';
const outputs = (report) => report.ranks.map((rank) => rank.stdout);

function assertClean(report) {
  assert.deepEqual(report.findings.filter((finding) => finding.severity !== 'note'), []);
  assert.equal(report.status, 'finished');
  return report;
}

for (const browser of BROWSERS) {
  describe(`Python in ${browser}`, () => {
    const lab = useLab({ browser });
    const run = (source, more) => lab.run({ files: { 'main.py': source }, ranks: 2, ...more });

    test('sixteen ranks run on both transports', async () => {
      for (const transport of TRANSPORTS) {
        const report = await run(`${START}print(world.allreduce(world.rank))`, { ranks: 16, transport });
        assert.deepEqual(outputs(assertClean(report)), Array(16).fill('120\n'));
      }
    });

    test('a program reaches neither the network, the page nor the drafts', async () => {
      let connections = 0;
      const server = http.createServer((_, response) => response.end('reached')).on('connection', () => connections++);
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const { port } = server.address();
      const address = `http://127.0.0.1:${port}/`;
      await lab.page.evaluate(() => localStorage.setItem('python-test', 'draft'));
      const script = JSON.stringify(`fetch('${address}'); localStorage.clear(); 7`);
      const attempts = [
        ...['js', 'pyodide', 'pyodide_js', '_pyodide', '_pyodide_core', 'micropip'].map((name) => `import ${name}`),
        `import socket; socket.create_connection(("127.0.0.1", ${port}))`,
        `import urllib.request; urllib.request.urlopen("${address}")`,
        `import subprocess; subprocess.run(["curl", "${address}"])`,
        `import ctypes; assert ctypes.CDLL(None).emscripten_run_script_int(b${script}) == 7`,
        `import ctypes; assert ctypes.CDLL(None).emscripten_wget(b"${address}", b"got"); open("got")`,
        `import ctypes; ctypes.CDLL("${address}library.so")`,
      ];
      try {
        const source = `for attempt in ${JSON.stringify(attempts)}:
    try:
        exec(attempt)
        print("allowed", attempt)
    except Exception:
        print("refused")`;
        for (const transport of TRANSPORTS) {
          assert.equal(assertClean(await run(source, { transport })).ranks[0].stdout, 'refused\n'.repeat(attempts.length));
        }
        assert.equal(connections, 0);
        assert.equal(await lab.page.evaluate(() => localStorage.getItem('python-test')), 'draft');
        // The server does count those who reach it.
        await lab.page.evaluate((to) => fetch(to, { mode: 'no-cors' }).catch(() => {}).then(() => {}), address);
        assert.ok(connections > 0);
      } finally {
        server.close();
        server.closeAllConnections();
      }
    });
  });
}

describe('Python', () => {
  const lab = useLab();
  const run = (source, more) => lab.run({ files: { 'main.py': source }, ranks: 2, ...more });

  test('no state, file or seed survives a run, and ranks do not share a seed', async () => {
    const source = `import builtins, math, os, random, sys, numpy as np
${START}print(hasattr(builtins, "left"), math.pi, "decimal" in sys.modules, os.path.exists("left.txt"), "LEFT" in os.environ)
print(random.random(), np.random.rand(), np.random.default_rng().random())
world.Barrier()
import decimal
builtins.left = math.pi = os.environ["LEFT"] = "yes"
open("left.txt", "w").write("never closed")
random.seed(1), np.random.seed(1)`;
    const reports = [assertClean(await run(source)), assertClean(await run(source))];
    const lines = reports.flatMap(outputs).map((text) => text.split('\n'));
    assert.deepEqual(lines.map(([state]) => state), Array(4).fill('False 3.141592653589793 False False False'));
    assert.equal(new Set(lines.flatMap(([, numbers]) => numbers.split(' '))).size, 12);
    assert.deepEqual(Object.keys(reports[0].written), ['left.txt']);
  });

  test('a lower-case call is one step on its own line, and leaves nothing behind', async () => {
    const helper = 'def total(comm):\n    return comm.allreduce(\n        comm.rank)\n';
    const main = `${START}import helper\nhelper.total(world)\nworld.gather(world.bcast(1))\n`;
    const report = await lab.run({ files: { 'helper.py': helper, 'solve.py': main }, ranks: 3 });
    assert.deepEqual(report.findings, []);
    assert.deepEqual(report.calls.filter((call) => call.rank === 1).map((call) => `${call.name} ${call.file}:${call.line}-${call.lastLine}`), [
      'MPI_Init_thread solve.py:1-1',
      'MPI_Allreduce helper.py:2-3',
      'MPI_Bcast solve.py:5-5',
      'MPI_Gather solve.py:5-5',
      'MPI_Finalize solve.py:5-5',
    ]);
    assert.equal(report.communicators.length, 1);
  });

  test('a traceback holds only the frames of the program', async () => {
    const report = await run(`${START}import json\ndef read():\n    return json.loads("{")\nif world.rank == 1:\n    read()\nworld.barrier()`);
    const [{ kind, message, places }, ...others] = report.findings;
    assert.deepEqual([report.status, kind, others], ['stopped', 'program-error', []]);
    assert.match(message, /^JSONDecodeError: Expecting/);
    assert.deepEqual(places.map(({ rank, line }) => [rank, line]), [[1, 5], [1, 7]]);
    assert.deepEqual(report.ranks[1].stderr.match(/File .*/g), ['File "main.py", line 7, in <module>', 'File "main.py", line 5, in read']);
  });

  test('Python 2 is named, with every change, and other syntax errors are not', async () => {
    const old = await run('n = raw_input()\nfor i in xrange(3):\n    print "print x", i  # xrange\n');
    assert.equal(old.status, 'not-compiled');
    assert.match(old.findings[0].message, /Python 2.*\nLine 1: `raw_input`.*\nLine 2: `xrange`.*\nLine 3: `print x`[^\n]*$/);
    assert.match((await run('print(len(xrange(3)))')).findings[0].message, /Python 2/);
    const broken = await run('xrange = range\nif True\n    pass');
    assert.deepEqual(broken.findings.map(({ kind, message, places }) => [kind, message, places[0].line]), [
      ['compile-error', "SyntaxError: expected ':'", 2],
    ]);
  });

  test('each old form of Python 2 is listed, but not in a string', async () => {
    const source = 'import Queue\ntry: x = `1` <> 10L\nexcept KeyError, e: raise ValueError, "a <> b"\nprint >>f, {}.has_key(1)\n';
    const forms = (await run(source)).findings[0].message.match(/(?<=\n)Line.*?`.*?`/g);
    assert.deepEqual(forms, ['1: `Queue`', '2: `backquotes`', '2: `<>`', '2: `10L`', '3: `except Error, e`', '3: `raise Error, text`', '4: `print x`', '4: `d.has_key(k)`'].map((form) => `Line ${form}`));
    assert.match((await run('{}.iteritems()')).findings[0].message, /Python 2/);
    assert.match((await run('[].iteritems()')).findings[0].message, /^AttributeError/);
  });

  test('the start is found from real import statements, and asked for where they leave a choice', async () => {
    const says = (name, more = '') => `${more}\nif __name__ == "__main__": print("${name}")`;
    const started = async (files, more) => outputs(assertClean(await lab.run({ files, ranks: 1, ...more })))[0];
    assert.equal(await started({ 'a.py': says('a', `${START}'''\nimport z\n'''`), 'z.py': says('z', 'x = 1; import a') }), 'z\n');
    const inPackage = { 'grid/__init__.py': '', 'grid/a.py': 'from . import (\n  b)', 'grid/b.py': says('b'), 'solve.py': says('solve', 'from grid.a import b') };
    assert.equal(await started(inPackage), 'solve\n');
    assert.equal(await started({ 'main.py': says('main', '# no mpi4py'), 'solve.py': says('solve', START) }), 'solve\n');

    const two = { 'main.py': says('main', START), 'ring.py': says('ring', START) };
    assert.equal(await started(two, { main: 'ring.py' }), 'ring\n');
    const { status, findings: [finding, ...others], ranks } = await lab.run({ files: two, ranks: 2 });
    assert.deepEqual([status, finding.kind, others, ranks[0].stdout], ['not-compiled', 'compile-error', [], '']);
    assert.match(finding.message, /main\.py, ring\.py/);
    const broken = await lab.run({ files: { 'a.py': START, 'b.py': 'import a\nif' }, ranks: 1 });
    assert.deepEqual(broken.findings[0].places.map(({ file, line }) => [file, line]), [['b.py', 2]]);
  });

  test('in the page the open file starts, or the program that imports it', async () => {
    const student = new Student(lab.page);
    await lab.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, { 'grid.py': START, 'other.py': `${START}print("from other")`, 'solve.py': 'import grid\nprint("from solve")' });
    await student.press('grid.py');
    await student.run();
    assert.match(await student.text('.output'), /from solve/);
    await student.press('solve.py');
    assert.equal(await lab.page.$('.outdated-mark'), null);
    await student.press('other.py');
    await lab.page.waitForSelector('.outdated-mark');
    await student.run();
    assert.match(await student.text('.output'), /from other/);
  });

  test('what needs more than 32 bits stops the run, even inside a try', async () => {
    const calls = ['np.random.binomial(10**10, 0.5)', 'np.random.geometric([0.5, 1e-12])', 'np.arange(3).take([2**32], mode="wrap")',
      'np.add.at(np.zeros(3), np.array([2**32]), 1)', 'np.random.default_rng().choice(2**40, 2, replace=False)'];
    for (const body of [...calls.map((call) => `${call}\nexcept Exception: pass`), 'len(range(2**40))\nfinally: pass']) {
      const { findings } = await run(`import numpy as np\ntry: ${body}`, { ranks: 1 });
      assert.deepEqual(findings.map(({ kind, severity, places }) => [kind, severity, places[0].line]), [['unsupported', 'error', 2]], body);
    }
  });

  test('hashes of strings get a note only where several ranks rely on them', async () => {
    const notes = async (body) => (await run(`${START}words = {"pear", "plum", "fig"}\n${body}`)).findings.map(({ kind, places }) => `${kind} ${places[0].line}`);
    const noted = ['for word in words: world.bcast(word)', 'world.allreduce([word for word in words])', 'number = dict(enumerate(words))',
      'world.allgather(hash(("fig", 1)))', 'world.Split(hash("fig") % 1000).Free()', 'if world.bcast(hash("fig") if world.rank == 0 else None) != hash("fig"): pass'];
    for (const body of noted) assert.deepEqual(await notes(body), ['misunderstanding 4'], body);
    const harmless = ['for word in sorted(words): world.bcast(word)', 'for word in words: print(word, world.Get_rank())', 'sorted(list(words))',
      'world.bcast([hash(word) % 2 for word in list(words)] if world.rank == 0 else None)', 'table = {hash("fig") % 64: 1}', 'list({1, 2})', 'hash((1, 2)) % 2'];
    assert.deepEqual(await notes(harmless.join('\n')), []);
  });

  test('exit codes, a caught MPI.Exception, and C in between', async () => {
    const source = `${START}try:\n    world.send(1, 9)\nexcept MPI.Exception:\n    raise SystemExit(world.rank + 3)`;
    const report = await run(source);
    assert.deepEqual(report.ranks.map((rank) => rank.exitCode), [3, 4]);
    assert.deepEqual(report.findings.map(({ kind, severity }) => [kind, severity]), [['invalid-argument', 'note']]);
    assertClean(await lab.run({ files: { 'main.c': 'int main(void) { return 0; }' }, ranks: 2 }));
    assert.deepEqual(outputs(assertClean(await run('print(1)', { mode: 'fast' }))), ['1\n', '1\n']);
  });

  test('an endless loop ends at the time limit with its output, and the next run works', async () => {
    const report = await run('print("so far")\nwhile True: pass', { ranks: 1, timeLimitMs: 2000 });
    assert.deepEqual([report.findings[0].kind, outputs(report)], ['limit', ['so far\n']]);
    assertClean(await run('pass', { ranks: 1 }));
  });
});
