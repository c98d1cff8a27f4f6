// Runs the wrong and the right program of each page in docs/findings. A page is named after its kind of finding.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { useLab } from '../support/lab.mjs';
import { assertNoOtherAlarm, isExpected, readProgram } from '../support/programs.mjs';

const FOLDER = 'docs/findings';

function programUnder(heading, page) {
  const [, source] = page.split(`\n## ${heading}\n`)[1].match(/```c\n(.*?)```/s);
  return readProgram('main.c', source);
}

describe('the manual of findings', () => {
  const lab = useLab();
  for (const file of fs.readdirSync(FOLDER).filter((name) => name !== 'README.md')) {
    test(file, async () => {
      const [kind, page] = [file.replace('.md', ''), fs.readFileSync(`${FOLDER}/${file}`, 'utf8')];
      assert.ok(fs.readFileSync(`${FOLDER}/README.md`, 'utf8').includes(`(${file})`), 'the index lists it');

      const wrong = programUnder('Wrong', page);
      const report = await lab.run(wrong.request);
      assert.ok(report.findings.some((finding) => isExpected(wrong, kind, finding)), JSON.stringify(report.findings, null, 1));
      assertNoOtherAlarm(wrong, report, [kind]);

      const right = programUnder('Right', page);
      for (const mode of right.modes) {
        const { status, findings } = await lab.run({ ...right.request, mode });
        assert.deepEqual([status, findings], ['finished', []]);
      }
    });
  }
});
