// Runs every program under tests/programs in each of its modes and on both transports, all in one page.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { TRANSPORTS, useLab } from '../support/lab.mjs';
import { assertRepeats, assertReport, programs } from '../support/programs.mjs';

describe('programs', () => {
  const lab = useLab();
  for (const program of programs()) {
    for (const mode of program.modes) {
      test(`${program.name} in ${mode} mode`, async () => {
        const reports = [];
        for (const transport of TRANSPORTS) {
          const report = await lab.run({ ...program.request, mode, transport });
          assertReport(program, report, mode);
          if (report.status !== 'not-compiled') assert.equal(report.transport, transport);
          reports.push(report);
        }
        assertRepeats(program, reports);
      });
    }
  }
});
