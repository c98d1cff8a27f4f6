// Many runs in one page: right, wrong and stopped, in each language and mode. SOAK=500 makes it the long version.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { residentMiB } from '../../tools/memory.mjs';
import { FILES, assertWorks, kinds, request, runAndStop } from '../support/actions.mjs';
import { BROWSERS, TRANSPORTS, useLab } from '../support/lab.mjs';

const IS_LONG = 'SOAK' in process.env;
const RUNS = Number(process.env.SOAK ?? 24);
const FINDINGS = { divide: 'program-error', hang: 'deadlock' };
const WRONG = ['divide', 'hang', 'chatter', 'spin'];

/** After the same runs each time, so that the pool holds the same workers. */
async function settledMiB(lab, transport) {
  await assertWorks(lab, 9, { transport, files: FILES.Python });
  await assertWorks(lab, 48, { transport });
  await new Promise((resolve) => setTimeout(resolve, 10_000));
  return residentMiB(lab);
}

for (const browser of BROWSERS) {
  describe(`a soak in ${browser}`, () => {
    const lab = useLab({ browser });

    for (const transport of TRANSPORTS) {
      test(transport, async (context) => {
        let state = 1;
        const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
        const memory = [];
        for (let round = 0; round < RUNS / 2; round++) {
          const [files, wrong] = [Object.values(FILES)[round % 3], WRONG[round % 4]];
          // A Python rank takes half a second to start, so many of them are rare.
          const most = !IS_LONG ? 4 : files === FILES.Python && round % 50 !== 2 ? 6 : 48;
          const how = { files, transport, mode: below(3) ? 'check' : 'fast' };
          if (wrong in FINDINGS) {
            assert.deepEqual(kinds(await lab.run(request(wrong, 1 + below(most), how))), [FINDINGS[wrong]], `round ${round}`);
          } else {
            const [report] = await runAndStop(lab, [request(wrong, 1 + below(most), how)], below(200));
            assert.deepEqual([report.status, kinds(report)], ['stopped', []], `round ${round}`);
          }
          await assertWorks(lab, 1 + below(most), how);
          if (IS_LONG && round % 50 === 49) memory.push(await settledMiB(lab, transport));
        }
        if (memory.length) context.diagnostic(`MiB after each 100 runs: ${memory.join(', ')}`);
        assert.ok(memory.every((used) => used <= 1.25 * memory[0]), `memory grows: ${memory}`);
      });
    }
  });
}
