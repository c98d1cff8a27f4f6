// Seeded programs must print in both modes what they print with gcc and MPICH. EFFORT multiplies the cases.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { runNatively } from '../../tools/native.mjs';
import { carelessProgram } from '../support/careless/program.mjs';
import { useLab } from '../support/lab.mjs';
import { EFFORT, outputByRank } from '../support/programs.mjs';

const FOLDER = 'tests/seeded';
const CASES = 2000;
const PROGRAMS = 4;

describe('like gcc', () => {
  const lab = useLab();

  /** @param {import('../../tools/native.mjs').Request} request */
  async function assertAgrees(request) {
    const expected = outputByRank(runNatively(request)).split('\n');
    assert.ok(expected.length > 1, 'it prints');
    for (const mode of ['check', 'fast']) {
      const { findings, ranks } = await lab.run({ ...request, mode });
      assert.deepEqual(findings.filter(({ severity, kind }) => severity !== 'note' && kind !== 'compile-warning').map(({ text }) => text), []);
      const lines = outputByRank(ranks).split('\n');
      const differences = expected.flatMap((line, index) => (line === lines[index] ? [] : [`gcc ${line}\nlab ${lines[index]}`]));
      assert.ok(!differences.length, `${differences.length} lines differ in ${mode} mode:\n${differences.slice(0, 12).join('\n')}`);
      assert.equal(lines.length, expected.length);
    }
  }

  for (const name of fs.readdirSync(FOLDER).filter((file) => /\.c(pp)?$/.test(file))) {
    const files = Object.fromEntries([name, 'dice.h'].map((file) => [file, fs.readFileSync(`${FOLDER}/${file}`, 'utf8')]));
    test(name, async () => {
      for (let seed = 1; seed <= EFFORT; seed++) await assertAgrees({ files, ranks: 1, flags: ['-w'], args: [`${seed}`, `${CASES}`], stdin: '' });
    });
  }

  for (let seed = 1; seed <= PROGRAMS * EFFORT; seed++) test(`careless program ${seed}`, () => assertAgrees(carelessProgram(seed)));
});
