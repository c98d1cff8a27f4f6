// A browser with neither shared memory nor JSPI, where ranks wait by unwinding their stacks.
// PROGRAMS=. runs every C and C++ program in it.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { FILES, assertWorks, kinds, request } from '../support/actions.mjs';
import { waitForText } from '../support/classroom.mjs';
import { useLab } from '../support/lab.mjs';
import { assertReport, programs } from '../support/programs.mjs';

const SAMPLES = /(callbacks|task_farm|parallel_io|longjmp_leaves_no_poison|division_by_zero|polling_for_ever|loops_keep_their_meaning|threads.multiple|across_pages)\.c/;
/** These recurse deeper than one stack allows. */
const NEED_JSPI = /deep_|endless_recursion/;

describe('without shared memory and JSPI', () => {
  const lab = useLab({ browser: 'firefox', jspi: false, isolated: false });

  test('the browser has neither', async () => {
    assert.deepEqual(await lab.page.evaluate(() => [typeof WebAssembly.Suspending, crossOriginIsolated]), ['undefined', false]);
  });

  const chosen = programs().filter(({ name, request }) => !request.main && !NEED_JSPI.test(name) && (process.env.PROGRAMS || SAMPLES.test(name)));
  for (const program of chosen) {
    test(program.name, async () => {
      for (const mode of program.modes) assertReport(program, await lab.run({ ...program.request, mode }), mode);
    });
  }

  test('what cannot wait here says so, and the next run works', async () => {
    const python = await lab.run(request('sum', 2, { files: FILES.Python }));
    assert.match(python.findings[0].message, /Python needs/);
    const source = '#include <unistd.h>\nint main() {\n  try { throw 1; }\n  catch (int) { sleep(1); }\n}';
    const caught = await lab.run({ files: { 'a.cpp': source }, ranks: 2 });
    assert.deepEqual([kinds(caught), caught.findings[0].places[0].line], [['unsupported'], 4]);
    await assertWorks(lab, 5, { files: FILES['C++'] });
  });

  test('an embed runs its lesson on any number of ranks', async () => {
    await lab.load('?lesson=maxloc&embed=1&ranks=7');
    await waitForText(lab.page, '.stage figure', /rank ?6/i);
    await new Student(lab.page).paste('#include <stdio.h>\nint main(void) { puts("unwound"); }');
    await new Student(lab.page).press('Run');
    await waitForText(lab.page, '.output', /unwound/);
  });
});
