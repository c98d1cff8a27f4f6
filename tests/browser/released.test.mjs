// What users keep from earlier releases still opens whole.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { beforeEach, describe, test } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { download, waitForText } from '../support/classroom.mjs';
import { useLab } from '../support/lab.mjs';

const FOLDER = 'tests/released/0.1';
const read = (name) => fs.readFileSync(`${FOLDER}/${name}`, 'utf8').trim();

describe('from release 0.1', () => {
  const lab = useLab({ isolated: false, query: '?lesson=own' });
  let student;
  beforeEach(async () => {
    student = new Student(lab.page);
    await lab.page.evaluate(() => localStorage.clear());
    await lab.load();
  });

  async function assertProgramRuns() {
    await waitForText(lab.page, '.cm-content', /Γειά σου, 世界/);
    await student.run();
    assert.equal(await student.text('.rank-output pre'), 'two words 8 5 255\n');
    assert.equal(await lab.page.$eval('#ranks', (field) => field.value), '3');
  }

  async function assertHasAllWork() {
    await student.press('My work');
    const summary = ({ drafts, scores }) => [drafts.map(({ origin, title, savedMs, work }) => [origin, title, savedMs, work]), scores];
    const exported = await download(lab.page, () => student.press('Export my work'));
    assert.deepEqual(summary(JSON.parse(exported)), summary(JSON.parse(read('export.json'))));
    await student.press('The total', '.drafts');
    await waitForText(lab.page, '.cm-content', /MPI_Reduce/);
    await lab.load();
    await assertProgramRuns();
    await lab.load('?lesson=predict-reduce');
    await lab.page.waitForSelector('.slot input');
    assert.deepEqual(await lab.page.$$eval('.slot input', (cells) => cells.map((cell) => cell.value)), ['3', '3', '19', '3']);
  }

  test('a link', async () => {
    await lab.load(read('link.txt'));
    await assertProgramRuns();
  });

  test('stored drafts', async () => {
    await lab.page.evaluate((stored) => void Object.assign(localStorage, stored), JSON.parse(read('storage.json')));
    await assertHasAllWork();
  });

  test('an export, whose draft takes the place of the open starter', async () => {
    await student.press('My work');
    await (await lab.page.waitForSelector('#import')).uploadFile(`${FOLDER}/export.json`);
    await waitForText(lab.page, '.cm-content', /Γειά σου/);
    await assertHasAllWork();
  });

  test('a lesson, with its translation and hint', async () => {
    await lab.load('?lesson=own&lang=fr');
    await student.press('Mon travail');
    await (await lab.page.waitForSelector('#own-lesson-files')).uploadFile(...fs.readdirSync(`${FOLDER}/lesson`).map((name) => `${FOLDER}/lesson/${name}`));
    await waitForText(lab.page, '.lesson', /Le total/);
    await lab.page.click('button.hint');
    await waitForText(lab.page, '.hints', /Une seule réduction/);
    await student.paste(read('lesson/total.solution.c'));
    await lab.page.click('button.check');
    await lab.page.waitForSelector('.verdict.passed');
    assert.equal(await student.text('.rank-output pre'), 'two words: 338\n');
  });

  test('an embed, and its messages', async () => {
    await lab.page.evaluate((address) => {
      window.heard = [];
      addEventListener('message', ({ data }) => window.heard.push(data));
      document.body.innerHTML = `<iframe width="1200" height="700" src="${address.replace('?', `?origin=${origin}&`)}"></iframe>`;
    }, read('embed.txt'));
    const frame = await lab.page.waitForFrame((frame) => frame.url().includes('embed=1'));
    await frame.locator('button.check').click();
    await lab.page.waitForFunction('heard.length >= 3');
    // The mark is by result, and the starter's is right on one rank, which is one of the two cases.
    const reason = 'Rank 0 should print `two words: 338`, but prints `two words: 106`.';
    const messages = read('messages.json').replace('The program never calls `MPI_Reduce`.', reason).replace('"score": 0', '"score": 50');
    assert.deepEqual(await lab.page.evaluate('heard'), JSON.parse(messages));
  });
});

describe('from release 0.2', () => {
  const lab = useLab({ isolated: false, query: '?lesson=own' });
  const read = (name) => fs.readFileSync(`tests/released/0.2/${name}`, 'utf8');

  test('a link and a stored draft run on this computer, and the export is the same', async () => {
    const student = new Student(lab.page);
    const assertRuns = async () => {
      await student.run();
      assert.deepEqual([await student.text('.rank-output pre'), await student.text('.machine-button')], ['total 33\n', 'This computer']);
    };
    await lab.load(read('link.txt').trim());
    await assertRuns();
    await lab.page.evaluate((stored) => void (localStorage.clear(), Object.assign(localStorage, stored)), JSON.parse(read('storage.json')));
    await lab.load();
    await assertRuns();
    await student.press('My work');
    assert.deepEqual(JSON.parse(await download(lab.page, () => student.press('Export my work'))), JSON.parse(read('export.json')));
  });

  test("both copies of an exercise pass the teacher's solution", async () => {
    for (const copy of ['teacher', 'students']) {
      const files = Object.fromEntries(fs.readdirSync(`tests/released/0.2/${copy}`).map((name) => [name, read(`${copy}/${name}`)]));
      const verdict = await lab.page.evaluate((...both) => window.mpilab.mark(...both), { files }, { 'main.c': read('teacher/main.solution.c') });
      assert.deepEqual([verdict.score, verdict.cases.length], [100, 2]);
    }
  });
});
