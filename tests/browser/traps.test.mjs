// Each browser has its own words for a trap, and its own form of stack trace. `programs.test.mjs` covers Chromium.
import { describe, test } from 'node:test';
import { BROWSERS, useLab } from '../support/lab.mjs';
import { assertReport, programs } from '../support/programs.mjs';

const TRAPS = /^memory\/(division_by_zero|null_function_pointer|endless_recursion|array_larger_than_the_stack|wild_pointer)\.c$/;

for (const browser of BROWSERS.filter((name) => name !== 'chromium')) {
  describe(`traps in ${browser}`, () => {
    const lab = useLab({ browser });
    for (const program of programs().filter(({ name }) => TRAPS.test(name))) {
      test(program.name, async () => assertReport(program, await lab.run(program.request)));
    }
  });
}
