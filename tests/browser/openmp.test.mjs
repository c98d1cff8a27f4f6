// The view of threads, the opened timeline, and OpenMP's variables among the flags.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { useLab } from '../support/lab.mjs';

describe('OpenMP in the page', () => {
  const lab = useLab({ browser: 'chromium', query: '?lesson=reduce' });

  it('shows which thread took which iterations, and opens the timeline', async () => {
    const student = new Student(lab.page);
    const chunks = () => student.texts('.stage [data-target] text');
    const show = async (name) => {
      await lab.page.select('.team-loop', (await student.texts('.team-loop option')).find((text) => text.endsWith(name)));
      await student.drawn();
    };
    await student.runFile('tests/pictures/teams.c');
    await student.press('Threads', '.stage');
    await lab.page.waitForSelector('.stage [data-target]');
    assert.deepEqual(await chunks(), ['0–2', '3–5', '6–7', '8–9']);
    await lab.page.click('.stage [data-target="2"]');
    assert.match(await student.text('.stage .explanation'), /Thread 2 took 6–7.*count the iterations from 0/);
    await show('for schedule(guided, 7)');
    assert.deepEqual((await chunks()).slice(0, 4), ['0–24', '25–43', '44–57', '58–68']);
    await show('for schedule(static, 1)');
    assert.match(await student.text('.stage .explanation'), /Only the first 1.?024 were recorded/);
    assert.equal((await student.text('.stage svg')).match(/1.?250/g)?.length, 4);
    await show('The threads over time');
    assert.match(await student.text('.stage .explanation'), /took turns on one core/);

    assert.doesNotMatch(await student.text('.timeline svg'), /Thread 3/);
    await student.press('Threads', '.timeline');
    assert.match(await student.text('.timeline svg'), /Threads of rank 0.*Thread 3/);
    await (await lab.page.$$('.timeline .spot'))[1].click();
    await student.drawn();
    assert.match(await student.text('.timeline svg'), /Threads of rank 1/);
    assert.deepEqual(lab.errors, []);
  });

  it('refuses a variable that it cannot read', async () => {
    const message = async (flag) => (await lab.run({ files: { 'main.c': 'int main() {}' }, ranks: 1, flags: [flag] })).findings[0].text;
    assert.match(await message('OMP_SCHEDULE=dynamik'), /`dynamik` is not a value of `OMP_SCHEDULE`.*OMP_SCHEDULE=dynamic,4/s);
    assert.match(await message('OMP_NUM_THREADS=2'), /setting of its own/);
  });
});
