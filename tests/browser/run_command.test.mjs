// `./x run`, on files as a user would name them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { machineOf } from '../../tools/run/machine.mjs';
import { gatherPrograms } from '../../tools/run/programs.mjs';

const HERE = 'tests/programs/toolchain';
const run = (line, input) => spawnSync('node', ['tools/run/main.mjs', ...line.split(' ')], { encoding: 'utf8', input });

test('a project gets its sources, its folder of headers and its flags', () => {
  const ended = run(`-n 2 --label -DSCALE=10 -std=c++17 ${['main.cpp', 'area.c', 'helper.c'].map((name) => `${HERE}/project/${name}`).join(' ')} ${HERE}/project/include`);
  assert.deepEqual([ended.stdout, ended.status], [fs.readFileSync(`${HERE}/project/main.out`, 'utf8'), 0]);
});

test('several programs each give a report, and one error fails the command', () => {
  const ended = run(`-n 1 --json ${HERE}/undefined_function.c ${HERE}/input.c -- two words`, '20 22');
  const [wrong, right] = ended.stdout.trim().split('\n').map((line) => JSON.parse(line));
  assert.deepEqual([wrong.program, wrong.findings[0].kind], [`${HERE}/undefined_function.c`, 'compile-error']);
  assert.deepEqual([right.ranks[0].stdout, ended.status], ['42 words\n', 1]);
});

test('files that import each other are left to the lab to ask about, and --main answers', async (context) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'mpilab-'));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  const files = { 'a.py': 'import b\n"""\nimport c\n"""', 'b.py': 'if False: import a', 'c.py': '' };
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  const started = async (main) => (await gatherPrograms([`${folder}/a.py`, `${folder}/b.py`], undefined, main)).map((program) => [program.main, Object.keys(program.files)]);
  assert.deepEqual(await started(), [[undefined, ['a.py', 'b.py']]]);
  assert.deepEqual(await started(`${folder}/b.py`), [['b.py', ['b.py', 'a.py']]]);
});

test('a Python program gets its modules, however it imports them', async (context) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'mpilab-'));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  fs.mkdirSync(`${folder}/grid`);
  const files = { 'a.py': '', 'b.py': '', 'grid/__init__.py': '', 'grid/c.py': 'from . import d', 'grid/d.py': '' };
  files['solve.py'] = 'import sys, a as x, b\nfrom grid import (\n  other,\n  c,\n)';
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(`${folder}/${name}`, text);
  const programs = await gatherPrograms([`${folder}/solve.py`, `${folder}/b.py`]);
  assert.deepEqual(programs.map((program) => Object.keys(program.files).sort()), [Object.keys(files)]);
});

test('the compiler says what is a program and what it includes, and late input is waited for', (context) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'mpilab-'));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  fs.writeFileSync(`${folder}/a.c`, '#define HEADER "a.inc"\n#include HEADER\nSTART { printf("%d\\n", twice(READ)); }');
  fs.writeFileSync(`${folder}/a.inc`, '#include <stdio.h>\n#define START int main(void)\n#define READ getchar()\nint twice(int);');
  fs.writeFileSync(`${folder}/b.c`, '/*\nint main(void) {} */\nint twice(int n) { return 2 * n; }');
  const ended = spawnSync('sh', ['-c', '(sleep 8; echo A) | node tools/run/main.mjs -n 1 "$0/a.c" "$0/b.c"', folder], { encoding: 'utf8' });
  assert.deepEqual([ended.stdout, ended.status], ['130\n', 0]);
});

test('an option or an opening comment gives the cluster and the threads', () => {
  const source = '// cluster: {"latencyUs": 5}\r\n// threads: 3\r\nint main() {}\n// threads: 9';
  assert.deepEqual(machineOf({}, source), { cluster: { latencyUs: 5 }, threads: 3 });
  assert.deepEqual(machineOf({ cluster: 'ethernet', threads: '2' }, source), { cluster: 'ethernet', threads: 2 });
  assert.deepEqual(machineOf({ cluster: 'none' }, '# threads: as many as you like\nimport os\n# threads: 2\n'), {});
  assert.throws(() => machineOf({ cluster: '{latency: 5}' }, ''), /must be JSON/);
});

test('a wrong command line is refused with its cause', () => {
  for (const [line, cause] of [['-n many a.c', /whole number/], ['absent.c', /absent\.c does not exist/], ['--fast a.c', /--fast/]]) {
    const ended = run(line);
    assert.equal(ended.status, 2);
    assert.match(ended.stderr, cause);
  }
});
