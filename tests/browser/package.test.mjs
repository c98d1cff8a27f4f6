// The release zip, unpacked elsewhere and served below a path by Python's plain server.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import { after, before, describe, test } from 'node:test';
import { useLab } from '../support/lab.mjs';

const PYTHON = `${process.env.MPILAB_PYTHON}/python3`;

describe('the package', () => {
  const lab = useLab({ isolated: false });
  const root = fs.mkdtempSync(`${os.tmpdir()}/mpilab-package-`);
  const site = `${root}/course/lab`;
  let server;

  before(() => {
    execFileSync('node', ['tools/package.mjs', `${root}/site.zip`]);
    execFileSync(PYTHON, ['-m', 'zipfile', '--extract', `${root}/site.zip`, site]);
  });
  after(() => {
    server?.kill();
    fs.rmSync(root, { recursive: true });
  });

  test('has the licences, and no bundle piece of 10 MB', () => {
    const licences = fs.readFileSync(`${site}/LICENSES.txt`, 'utf8');
    for (const name of ['LLVM', 'musl', 'yew', 'codemirror', 'pyodide', 'mpi4py']) assert.match(licences, new RegExp(name, 'i'));
    const pieces = fs.readdirSync(site).filter((name) => name.endsWith('.bin'));
    assert.ok(pieces.length && pieces.every((name) => fs.statSync(`${site}/${name}`).size < 1e7));
  });

  test('runs C and Python', async () => {
    server = spawn(PYTHON, ['-u', '-m', 'http.server', '--bind', '127.0.0.1', '0'], { cwd: root, stdio: ['ignore', 'pipe', 'ignore'] });
    const [greeting] = await once(server.stdout, 'data');
    await lab.page.goto(`http://127.0.0.1:${/port (\d+)/.exec(greeting)[1]}/course/lab/`);
    await lab.page.waitForFunction('window.mpilab?.run !== undefined');
    const programs = {
      'sum.c': `#include <mpi.h>
        #include <stdio.h>
        int main(void) {
          int sum = 21;
          MPI_Init(NULL, NULL);
          MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
          printf("%d\\n", sum);
          MPI_Finalize();
        }`,
      'sum.py': 'from mpi4py import MPI\nprint(MPI.COMM_WORLD.allreduce(21))',
    };
    for (const [name, source] of Object.entries(programs)) {
      const report = await lab.run({ files: { [name]: source }, ranks: 2 });
      assert.deepEqual([report.findings, report.ranks.map((rank) => rank.stdout)], [[], ['42\n', '42\n']]);
    }
  });
});
