// A student works through each sort of exercise, and keeps and shares the work.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, test } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { assertAccessible, download, lessonFile, waitForText } from '../support/classroom.mjs';
import { useLab } from '../support/lab.mjs';

async function tabTo(page, selector) {
  for (let presses = 0; !(await page.evaluate((selector) => document.activeElement.matches(selector), selector)); presses++) {
    assert.ok(presses < 80, `Tab never reaches ${selector}`);
    // As the editor's label says.
    if (await page.evaluate(() => document.activeElement.matches('.cm-content'))) await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
  }
}

describe('exercises', () => {
  const lab = useLab({ query: '?lesson=predict-reduce' });

  test('a prediction, by keyboard alone', async () => {
    const { page } = lab;
    await page.waitForSelector('.slot input');
    assert.equal(await page.$('figure'), null);
    // The shops' prices are 8 4 7 3, 3 7 4 8 and 5 3 8 6.
    for (const [index, answer] of ['3', '3', '19', '3'].entries()) {
      await (index ? page.keyboard.press('Tab') : tabTo(page, '.slot input'));
      await page.keyboard.type(answer);
    }
    await page.keyboard.press('Enter');
    await waitForText(page, '.verdict', /3 of 4/);
    assert.deepEqual(await page.$$eval('.slot input', (cells) => cells.map((cell) => cell.ariaInvalid)), ['false', 'false', 'true', 'false']);
    await tabTo(page, 'button.hint');
    for (const shown of [1, 2]) {
      await page.keyboard.press('Enter');
      await page.waitForFunction((shown) => document.querySelectorAll('.hints li').length === shown, {}, shown);
    }
    await assertAccessible(page);
    await tabTo(page, '.slot input.wrong');
    await page.keyboard.type('4\n');
    await waitForText(page, '.verdict', /Passed/);
    await page.waitForSelector('figure');
    await page.waitForSelector('.exercise :focus');
  });

  test('a prediction about what a call picks does not show the picked values', async () => {
    for (const [lesson, cells] of [['vector', 6], ['allgather', 9], ['scatter', 6]]) {
      await lab.load(`?lesson=predict-${lesson}`);
      await lab.page.waitForSelector('.slot input');
      const count = (selector) => lab.page.$$eval(selector, (found) => found.length);
      assert.deepEqual([await count('.slot input'), await count('.prediction .given, .prediction .rank small')], [cells, 0]);
    }
  });

  test('completing a program, by keyboard alone', async () => {
    const { page } = lab;
    await lab.load('?lesson=complete-bcast');
    await tabTo(page, 'button.check');
    await page.keyboard.press('Enter');
    await waitForText(page, '.verdict', /Rank 1 should print I start at 10, but prints I start at 0/);
    await tabTo(page, '.cm-content');
    const line = lessonFile('complete-bcast/news.c').split('\n').findIndex((text) => text.includes('Your call'));
    for (let presses = 1; presses < line; presses++) await page.keyboard.press('ArrowDown');
    await page.keyboard.type('MPI_Bcast(settings, 2, MPI_INT, 0, MPI_COMM_WORLD);');
    await tabTo(page, 'button.check');
    await page.keyboard.press('Enter');
    await waitForText(page, '.verdict', /Passed/);
  });

  test('finding a bug, with the differing cells on show, and progress that outlasts a reload', async () => {
    const [{ page }, student] = [lab, new Student(lab.page)];
    await lab.load('?lesson=fix-merge');
    await student.press('Check answer');
    await waitForText(page, '.verdict', /0 of 3/);
    assert.deepEqual(await student.texts('.difference td:last-child'), [-4, -1, 2, 5, 8, 11].map((value, day) => `day ${day}: ${value}`));
    assert.equal((await page.$$('.difference .differs')).length, 2);
    await student.stopMotion();
    await assertAccessible(page);
    await student.paste(lessonFile('fix-merge/frost.c').replace('MPI_MAX', 'MPI_SUM'));
    await student.press('Check answer');
    await waitForText(page, '.verdict', /Passed/);
    await page.reload();
    await waitForText(page, '.cm-content', /MPI_SUM/);
    assert.equal((await student.texts('.lessons option')).filter((title) => title.includes('✓')).length, 3);
    assert.deepEqual(lab.errors, []);
  });

  test('the dialogs are accessible, wide and narrow, and give the focus back', async () => {
    const [{ page }, student] = [lab, new Student(lab.page)];
    for (const [width, scheme] of [[1440, 'dark'], [360, 'light']]) {
      await page.setViewport({ width, height: 800 });
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
      for (const label of ['Share', 'Embed', 'My work']) {
        await student.press(label);
        await page.waitForSelector('dialog[open]');
        await assertAccessible(page);
        await page.keyboard.press('Escape');
        await page.waitForFunction((label) => !document.querySelector('dialog') && document.activeElement.textContent === label, {}, label);
      }
    }
    await lab.load('?lesson=predict-gatherv');
    await page.waitForSelector('.slot input');
    await assertAccessible(page);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
});

describe('keeping work', () => {
  const lab = useLab({ query: '?lesson=own' });
  const openTab = async (address, prepare) => {
    const page = await lab.browser.newPage();
    await page.evaluateOnNewDocument(() => Reflect.deleteProperty(Navigator.prototype, 'serviceWorker'));
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(new URL(address, lab.server.url).href);
    await page.waitForSelector('.cm-content');
    return new Student(page);
  };
  const write = async (student, text) => {
    await student.page.bringToFront();
    await student.paste(text);
  };

  test('a link carries the project, and replaces no draft', async () => {
    const student = new Student(lab.page);
    await write(student, '// <b>shared</b> 日本語');
    await student.press('Share');
    const link = await lab.page.$eval('#share-link', (field) => field.value);
    await student.press('Close');
    await write(student, '// mine');
    const friend = await openTab(link);
    await waitForText(friend.page, '.cm-content', /<b>shared<\/b> 日本語/);
    await write(friend, '// changed by a friend');
    await friend.page.goto(link.slice(0, -9));
    await waitForText(friend.page, '.alert', /link is cut short/);
    await friend.page.close();
    await lab.load();
    await waitForText(lab.page, '.cm-content', /^\/\/ mine$/);
  });

  test('two tabs each keep their version, and a crash loses nothing', async () => {
    const [first, second] = [new Student(lab.page), await openTab('?lesson=own')];
    await write(first, '// first tab');
    await write(second, '// second tab');
    await waitForText(second.page, '.alert', /Both versions are kept/);
    await second.page.close();
    await lab.page.reload();
    await waitForText(lab.page, '.cm-content', /first tab/);

    const doomed = await openTab('?lesson=fix-tags');
    await write(doomed, '// just before the crash');
    await waitForText(doomed.page, '.lesson', /Start over/);
    const crashed = new Promise((resolve) => doomed.page.once('error', resolve));
    (await doomed.page.createCDPSession()).send('Page.crash').catch(() => {});
    await crashed;
    const revived = await openTab('?lesson=fix-tags');
    await waitForText(revived.page, '.cm-content', /just before the crash/);
    await revived.page.close();
  });

  const faults = {
    blocks: () => Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } }),
    full: () => {
      for (let size = 1 << 22; size >= 1; size >>= 1) {
        try { localStorage.setItem(`filler ${size}`, 'x'.repeat(size)); } catch { /* The next is smaller. */ }
      }
    },
  };
  for (const [word, fault] of Object.entries(faults)) {
    test(`storage that is ${word.replace(/s$/, 'ed')} is named, the lab goes on, and the export brings the work back`, async () => {
      const student = await openTab('?lesson=fix-ring', fault);
      await write(student, `// ${word}`);
      await waitForText(student.page, '.alert', new RegExp(word));
      await assertAccessible(student.page);
      const file = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'mpilab-')), 'work.json');
      fs.writeFileSync(file, await download(student.page, () => student.press('Export my work')));
      for (const [title, text] of [['Ranks:', /I am rank/], ['my laptop', new RegExp(`// ${word}`)]]) {
        await student.page.select('.lessons', (await student.texts('.lessons option')).find((option) => option.includes(title)));
        await waitForText(student.page, '.cm-content', text);
      }
      await student.page.close();

      const later = await openTab('?lesson=own', () => localStorage.clear());
      await later.press('My work');
      await (await later.page.waitForSelector('#import')).uploadFile(file);
      await later.press('It works on my laptop', '.drafts');
      await waitForText(later.page, '.cm-content', new RegExp(`// ${word}`));
      await later.page.evaluate(() => localStorage.clear());
      await later.page.close();
      fs.rmSync(path.dirname(file), { recursive: true });
    });
  }
});
