// Runs every program under tests/programs on both transports, all in one page.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { TRANSPORTS, useLab } from '../support/lab.mjs';
import { assertReport, programs } from '../support/programs.mjs';

describe('programs', () => {
  const lab = useLab();
  for (const program of programs()) {
    test(program.name, async () => {
      for (const transport of TRANSPORTS) {
        const report = await lab.run({ ...program.request, transport });
        assertReport(program, report);
        if (report.status !== 'not-compiled') assert.equal(report.transport, transport);
      }
    });
  }
});
