// Runs the wrong and the right program of each page in docs/findings. A page is named after its kind of finding.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { useLab } from '../support/lab.mjs';

const FOLDER = 'docs/findings';

function programUnder(heading, page) {
  const [, source] = page.split(`\n## ${heading}\n`)[1].match(/```c\n(.*?)```/s);
  const header = (key) => source.match(new RegExp(`^// ${key}: (\\d+)$`, 'm'))?.[1];
  return {
    marked: source.split('\n').flatMap((text, index) => (text.endsWith('<- here') ? [index + 1] : [])),
    request: { files: { 'main.c': source }, ranks: Number(header('ranks')), timeLimitMs: Number(header('time-limit') ?? 60_000) },
  };
}

describe('the manual of findings', () => {
  const lab = useLab();
  for (const file of fs.readdirSync(FOLDER).filter((name) => name !== 'README.md')) {
    test(file, async () => {
      const [kind, page] = [file.replace('.md', ''), fs.readFileSync(`${FOLDER}/${file}`, 'utf8')];
      assert.ok(fs.readFileSync(`${FOLDER}/README.md`, 'utf8').includes(`(${file})`), 'the index lists it');

      const { marked, request } = programUnder('Wrong', page);
      const { findings } = await lab.run(request);
      const isPlaced = ({ places }) => !marked.length || places.some(({ line }) => marked.includes(line));
      assert.ok(findings.some((finding) => finding.kind === kind && isPlaced(finding)), JSON.stringify(findings, null, 1));

      const right = await lab.run(programUnder('Right', page).request);
      assert.deepEqual([right.status, right.findings], ['finished', []]);
    });
  }
});
