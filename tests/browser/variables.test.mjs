// Sets breakpoints and reads variables as a student would. `tests/programs/variables` checks the values themselves.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { useLab } from '../support/lab.mjs';

describe('variables', () => {
  const lab = useLab({ query: '?lesson=own' });
  const student = () => new Student(lab.page);
  const row = (name) => lab.page.$$eval('.variables tr.variable', (rows, name) =>
    [...rows.find((row) => row.querySelector('b').textContent === name).querySelectorAll('.value')].map((cell) => cell.textContent), name);
  const breakpoints = () => student().texts('.cm-gutterElement.breakpoint');

  test('a breakpoint shows each rank, follows its line and outlasts a reload', async () => {
    await student().runFile('tests/programs/variables/remainder.c');
    await student().press('Variables');
    assert.deepEqual([await student().text('.variables h2'), await row('sum'), await row('strips')], ['Before MPI_Reduce', ['3', '12', '21'], ['10']]);

    await lab.page.locator('.cm-lineNumbers ::-p-text(17)').click();
    // It runs again by itself only if the last run was quick.
    await student().settle();
    await student().run();
    await student().press('Next');
    assert.deepEqual([await student().text('.iterations > span'), await row('i')], ['Iteration 2', ['1', '4', '7']]);
    await student().press('Previous');
    const { x, y } = await lab.page.$eval('.current-call', (line) => {
      const range = document.createRange();
      range.selectNodeContents(line);
      const { right, top, height, width } = range.getBoundingClientRect();
      // The `i` of `sum += i;`, in a font of fixed width.
      return { x: right - (1.5 * width) / line.textContent.length, y: top + height / 2 };
    });
    await lab.page.mouse.move(x, y);
    await lab.page.waitForSelector('.values');
    assert.deepEqual((await student().texts('.values span')).slice(1), ['rank 0', '0', 'rank 1', '3', 'rank 2', '6']);

    await lab.page.focus('.cm-content');
    await student().withControl('Home');
    await lab.page.keyboard.press('Enter');
    await student().drawn();
    assert.deepEqual(await breakpoints(), ['18']);
    await lab.page.reload();
    await lab.page.waitForSelector('.cm-gutterElement.breakpoint');
    assert.deepEqual(await breakpoints(), ['18']);
    await lab.page.click('.cm-gutterElement.breakpoint');
  });

  test('a failed run shows where each rank was', async () => {
    await student().runFile('tests/programs/variables/division.c');
    assert.deepEqual([await row('parts'), await row('rank')], [['0'], ['1']]);
    await student().press('Variables');
    await student().press('MPI steps');
    await student().press('This line in the next iteration');
    assert.deepEqual([await student().text('.iterations > span'), await row('step')], ['Iteration 2', ['1']]);
    assert.deepEqual(lab.errors, []);
  });
});
