// A teacher makes the exercise of docs/teachers.md in the page and hands it out, and a student follows a course with it.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { serve } from '../../tools/server.mjs';
import { Student } from '../../tools/student.mjs';
import { assertAccessible, download, examples, waitForText } from '../support/classroom.mjs';
import { useLab } from '../support/lab.mjs';

const [SOLUTION] = examples('teachers', 'c');
const unpacked = (link) => inflateSync(Buffer.from(new URL(link).hash.slice('#v1.'.length), 'base64url')).toString();

describe('setting work', () => {
  const lab = useLab({ query: '?lesson=own' });
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'mpilab-'));
  const publish = (name, content) => fs.writeFileSync(path.join(home, name), content);
  const value = async (selector) => (await lab.page.waitForSelector(selector)).evaluate((field) => field.value);
  let site, user, link, teachers, students;
  before(async () => {
    site = await serve({ root: home, base: '/', isolated: false, intercept: (_, response) => void response.setHeader('Access-Control-Allow-Origin', '*') });
  });
  after(() => {
    fs.rmSync(home, { recursive: true });
    return site.close();
  });

  test('the form names what is missing, outlasts a reload, and follows an edit of the solution', async () => {
    const { page } = lab;
    user = new Student(page);
    const openForm = async () => {
      await user.press('My work');
      await user.press('Make an exercise');
    };
    await user.paste(SOLUTION);
    await openForm();
    await user.fill('[name=plan-title]', 'Who is tallest?');
    await user.press('Try it as a student');
    await waitForText(page, '.plan [role=status]', /Tick at least one line/);
    await (await page.$$('.blanks input'))[SOLUTION.split('\n').findIndex((line) => line.includes('MPI_Reduce'))].click();
    for (const [index, [ranks, argument]] of [['4', '3'], ['2', '9'], ['5', '987654']].entries()) {
      if (index) await user.press('Add a case');
      await user.fill('.plan li:last-child [name=ranks]', ranks);
      await user.fill('.plan li:last-child [name=arguments]', argument);
    }
    await user.fill('.plan li:last-child [name=plan-weight]', '2');
    await page.click('.plan li:last-child [type=checkbox]');
    await user.fill('[name=plan-require]', 'MPI_Reduce');
    await assertAccessible(page);
    await page.reload();
    await user.paste(`// One more line.\n${SOLUTION}`);
    await openForm();
    assert.match((await user.texts('.blanks label:has(:checked)')).join('\n'), /^ 12 +MPI_Reduce.*$/);
    await user.press('Try it as a student');
    await waitForText(page, '.lesson', /Who is tallest/);
    assert.doesNotMatch(await user.text('.cm-content'), /MPI_Reduce/);
    assert.match(await user.text('.rules'), /MPI_Reduce/);
  });

  test('each case shows its result, and a failing one runs without changing the options', async () => {
    await user.paste(SOLUTION.replace('atoi(argv[1])', '3'));
    await user.press('Check answer');
    await waitForText(lab.page, '.verdict', /Points: 1 of 4/);
    assert.deepEqual(await user.texts('.cases li > span'), ['✓', '✗', '✗']);
    await user.press('Run this case', '.cases li:last-child');
    await waitForText(lab.page, '.cases li:last-child', /shown below/);
    // 160 + 3 × rank, on five ranks.
    assert.equal(await user.text('.rank-output pre'), '172\n');
    await assertAccessible(lab.page);
    await user.press('Options');
    assert.deepEqual([await value('#ranks'), await value('#arguments')], ['4', '3']);
  });

  test("Share, Embed and the students' zip hold no solution, answer or hidden case", async () => {
    await user.paste(SOLUTION);
    await user.press('Hand it out');
    link = await value('#share-link');
    teachers = await download(lab.page, () => user.press("Download the teacher's copy"));
    students = unzipSync(await download(lab.page, () => user.press("Download the students' copy")));
    await lab.page.click('dialog [type=checkbox]');
    await user.drawn();
    assert.match(unpacked(await value('#share-link')), /MPI_MAX/);
    await user.press('Close');
    await user.press('Embed');
    await user.fill('[name=embed-origin]', 'https://course.example/week/1');
    const embed = /src="(.*?)"/.exec(await value('#embed-code'))[1].replaceAll('&amp;', '&');
    assert.equal(new URL(embed).searchParams.get('origin'), 'https://course.example');
    const text = (files) => Object.values(files).map((content) => strFromU8(content)).join();
    for (const secret of [/MPI_MAX/, /987654/]) {
      assert.match(text(unzipSync(teachers)), secret);
      for (const handout of [unpacked(link), unpacked(embed), text(students)]) assert.doesNotMatch(handout, secret);
    }
  });

  test("a teacher's copy at an address is shared with a warning", async () => {
    publish('teacher.zip', teachers);
    await lab.load(`?lesson=${site.url}teacher.zip`);
    await user.press('Share');
    await waitForText(lab.page, '.secrets', /can read the solution/);
  });

  test('a course has its own menu, remembers a pass, and tells of a change', async () => {
    const menu = async () => (await user.texts('.lessons option')).map((option) => option.trim());
    publish('tallest.zip', zipSync(students));
    publish('course.txt', `# Week 1\ntallest.zip\nreduce\n${link}\n`);
    const visit = () => lab.load(`?course=${site.url}course.txt`);
    await visit();
    await waitForText(lab.page, '.lesson', /Who is tallest/);
    assert.deepEqual((await menu()).map((option) => option.split(/[ :]/)[0]), ['Exercise', '1', 'Exercise', 'Your']);
    await user.paste(SOLUTION);
    await user.press('Check answer');
    await lab.page.waitForSelector('.verdict.passed');
    await visit();
    await waitForText(lab.page, '.earlier', /You have passed/);
    assert.equal((await menu())[0], '✓ Passed: Who is tallest?');
    assert.equal(await lab.page.$('.alert'), null);

    publish('tallest.zip', zipSync({ ...students, 'lesson.md': strToU8(`${strFromU8(students['lesson.md'])}\nIn centimetres.\n`) }));
    await visit();
    await waitForText(lab.page, '.alert', /has changed/);
    await waitForText(lab.page, '.cm-content', /MPI_MAX/);
    assert.equal((await menu())[0], 'Exercise: Who is tallest?');
    await user.press('Next lesson');
    await lab.page.waitForSelector('figure');
    await user.press('My work');
    await waitForText(lab.page, 'dialog', /Week 1Exercises passed: 0 of 2/);
    await lab.load(`?course=${site.url}missing.txt`);
    await waitForText(lab.page, '.alert', /missing\.txt.*404/);
    assert.deepEqual(lab.errors.filter((error) => !/404/.test(error)), []);
  });
});
