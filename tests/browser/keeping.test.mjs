// A student leaves, comes back, goes back and slips with the mouse, and loses nothing.
import assert from 'node:assert/strict';
import { beforeEach, describe, test } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { download, drop, openLesson, waitForText } from '../support/classroom.mjs';
import { BROWSERS, useLab } from '../support/lab.mjs';

for (const browser of BROWSERS) {
  describe(`nothing is lost in ${browser}`, () => {
    const lab = useLab({ browser, query: '?lesson=own' });
    let student;
    beforeEach(async () => {
      student = new Student(lab.page);
      await lab.page.evaluate(() => localStorage.clear());
      await lab.load();
    });
    const tabs = () => student.texts('.file-bar [role=tab]');
    const exported = async () => {
      await student.press('My work');
      return JSON.parse(await download(lab.page, () => student.press('Export my work', 'dialog'))).drafts;
    };

    test('coming back opens what was left, with its large data', async () => {
      await student.paste('// left here');
      await drop(lab.page, { 'data.bin': 600_000 });
      await student.setRanks(7);
      await student.press('Fast');
      await lab.page.click('button.theme');
      await lab.page.select('.page-language', 'Français');
      await waitForText(lab.page, 'button.run', /Lancer/);
      await lab.page.waitForFunction('!onbeforeunload');
      await lab.load('');
      await waitForText(lab.page, '.source .placeholder', /data.bin contient 600000/);
      const look = await lab.page.evaluate(() => [document.querySelector('#ranks').value, document.documentElement.dataset.theme]);
      assert.deepEqual([...look, await student.text('.modes [aria-pressed=true]')], ['7', 'dark', 'Rapide']);
      await lab.load('?lesson=own&lang=en');
      const [{ work }] = await exported();
      assert.deepEqual(work.files, { 'main.c': '// left here', 'data.bin': { base64: Buffer.alloc(600_000, 200).toString('base64') } });
    });

    test('Back returns through the lessons and a pasted link, whose work is saved as it arrives', async () => {
      await student.paste('// shared');
      await student.press('Share');
      const link = new URL(await lab.page.$eval('#share-link', (field) => field.value));
      await student.press('Close');
      await student.paste('// mine');
      await openLesson(student, 'Scatter');
      await waitForText(lab.page, '.cm-content', /MPI_Scatter/);
      await student.press('Next exercise');
      await lab.page.waitForSelector('.prediction');
      await lab.page.evaluate((hash) => (location.hash = hash), link.hash);
      await waitForText(lab.page, '.cm-content', /shared/);
      for (const [step, selector, text] of [[-1, '.exercise', /Predict/], [-1, '.stage', /MPI_Scatter/], [-1, '.cm-content', /mine/], [3, '.cm-content', /shared/]]) {
        await lab.page.evaluate((step) => history.go(step), step);
        await waitForText(lab.page, selector, text);
      }
      assert.deepEqual((await exported()).map(({ work }) => work.files['main.c']), ['// shared', '// mine']);
    });

    test('an edit keeps line ends, a double click deletes one file, and Undo takes an upload back', async () => {
      await drop(lab.page, { 'a.csv': '1\r\n2\r\n', 'b.csv': 'first' });
      await waitForText(lab.page, '.cm-content', /^12$/);
      await lab.page.type('.cm-content', '0\n');
      assert.equal(String(await download(lab.page, () => student.press('Download this file'))), '0\r\n1\r\n2\r\n');
      await lab.page.click('button[title="Delete this file"]', { count: 2, delay: 50 });
      await student.drawn();
      assert.deepEqual(await tabs(), ['main.c', 'b.csv']);
      await drop(lab.page, { 'b.csv': 'second' });
      await waitForText(lab.page, '.notice', /replaced b.csv/);
      await student.press('Undo');
      assert.deepEqual([await tabs(), await student.text('.cm-content')], [['main.c', 'b.csv'], 'first']);
    });

    test('the first edit asks for lasting storage, and Safari is told to export', async () => {
      await lab.page.evaluate(() => {
        navigator.storage.persist = async () => !(window.hasAsked = true);
        Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });
      });
      await student.paste('// precious');
      await waitForText(lab.page, '.keeping', /may forget your work/);
      assert.match(String(await download(lab.page, () => student.press('Export my work', '.keeping'))), /precious/);
      assert.equal(await lab.page.evaluate('hasAsked'), true);
    });

    test('in an embed, work comes back after Start over', async () => {
      await lab.load('?lesson=fix-ring&embed=1');
      await student.paste('// my answer');
      await student.press('Start over');
      await student.press('Undo');
      await waitForText(lab.page, '.cm-content', /my answer/);
      await student.press('Start over');
      await lab.load('?lesson=fix-ring&embed=1');
      await student.press('My work');
      await lab.page.locator('.drafts li:nth-child(2) .draft').click();
      await waitForText(lab.page, '.cm-content', /my answer/);
      assert.deepEqual(lab.errors, []);
    });
  });
}
