// Each program under tests/races has many races. A line marked "<- NAME: ADVICE" has one, with these words in its finding.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { useLab } from '../support/lab.mjs';

const FOLDER = 'tests/races';

describe('races between threads', () => {
  const lab = useLab();
  for (const file of fs.readdirSync(FOLDER)) {
    test(file, async () => {
      const source = fs.readFileSync(`${FOLDER}/${file}`, 'utf8');
      const marks = source.split('\n').map((text, index) => [index + 1, text.match(/<- (.*?): (.*)/)]).filter(([, mark]) => mark);
      const { status, ranks, findings } = await lab.run({ files: { [file]: source }, ranks: 2 });
      const alarms = findings.filter(({ kind, severity }) => severity !== 'note' && kind !== 'compile-warning');
      const all = alarms.map(({ text }) => text).join('\n');
      assert.deepEqual([status, ranks[1].stdout], ['finished', 'the run goes on\n'], all);
      for (const [line, [, name, advice]] of marks) {
        const finding = alarms.find(({ kind, places }) => kind === 'thread-race' && places.some((place) => place.line === line));
        assert.ok(finding?.message.startsWith(`Data race on ${name}`) && finding.help.includes(advice), `line ${line}:\n${all}`);
        assert.equal(finding.message.match(/^Thread \d+ (reads|writes) .* on line \d+/gm).length, 2);
        assert.deepEqual(new Set(finding.places.map(({ rank }) => rank)), new Set([0, 1]));
      }
      assert.equal(alarms.length, marks.length, all);
    });
  }
});
