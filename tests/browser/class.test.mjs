// A teacher marks a class in the page, as docs/marking-a-class.md says.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { assertAccessible, download, lessonFile, waitForText } from '../support/classroom.mjs';
import { BROWSERS, useLab } from '../support/lab.mjs';

const [STARTER, SOLUTION] = ['dice.c', 'dice.solution.c'].map((name) => lessonFile(`complete-reduce/${name}`));
const TITLE = lessonFile('complete-reduce/lesson.md').match(/^# (.*)/m)[1];
const atEnd = (code) => SOLUTION.replace('MPI_Finalize', () => `${code} MPI_Finalize`);
const draft = (savedMs, source) => ({ id: `${savedMs}`, origin: {}, title: TITLE, savedMs, work: { files: { 'dice.c': source } } });
const zipped = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
const MOODLE = zipped({
  '=Ann <i>_11_assignsubmission_file_answer.c': `#include "extra.h"\n${SOLUTION}`,
  '=Ann <i>_11_assignsubmission_file_extra.h': '',
  '=Ann <i>_11_assignsubmission_file_a_try.c': 'int main( {',
  'Bob_12_assignsubmission_file/dice.c': atEnd('{ int n; MPI_Comm_size(MPI_COMM_WORLD, &n); if (n != 4) MPI_Abort(MPI_COMM_WORLD, 1); }'),
  'Cy_13_assignsubmission_file/work.zip': 'PK',
  'Di_14_assignsubmission_file/work.json': JSON.stringify({ mpilab: 1, drafts: [draft(2, `${STARTER}// again`), draft(1, SOLUTION)], scores: {} }),
  'Ed_15_assignsubmission_file/dice.c': STARTER,
  'Ed_15_assignsubmission_file/new.c': SOLUTION,
});
const CANVAS = zipped({ 'ann_1_91_dice-1.c': SOLUTION, 'bob_LATE_2_92_dice.c': atEnd('for (volatile int i = 0;; i = 1);') });

for (const browser of BROWSERS) {
  describe(`marking a class in ${browser}`, () => {
    const lab = useLab({ browser, query: '?lesson=complete-reduce' });
    const teacher = () => new Student(lab.page);
    const dropZip = (bytes) =>
      lab.page.evaluate((bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], 'class.zip'));
        document.querySelector('dialog').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      }, [...bytes]);
    const saved = (label) => download(lab.page, () => teacher().press(label));

    test("Moodle's download becomes a table, a worksheet and feedback", async () => {
      await lab.page.waitForSelector('.cm-content');
      await teacher().paste('// my own draft');
      await teacher().press('My work');
      await teacher().press('Mark a class');
      await dropZip(MOODLE.subarray(0, 200));
      await waitForText(lab.page, '.class [role=alert]', /class\.zip is damaged/);
      await dropZip(MOODLE);
      await waitForText(lab.page, '.class .actions:not(.intake)', /CSV for Moodle/);
      assert.deepEqual(await teacher().texts('.class .student'), ['=Ann <i>', 'Bob', 'Cy', 'Di', 'Ed']);
      const [ann, bob, ...others] = await teacher().texts('.class td:nth-child(2)');
      assert.deepEqual([ann, ...others], ['100 %', 'Not marked', '100 %', '100 %']);
      assert.ok(parseInt(bob) > 0 && parseInt(bob) < 100, bob);
      await waitForText(lab.page, '.class .summary', /1 ×Case \d.*1 ×program-error/);
      if (browser === 'chromium') await assertAccessible(lab.page);

      await teacher().fill('.class input[type=number]', '20');
      const rows = String(await saved('CSV for Moodle')).split('\r\n').map((row) => row.split(',').slice(0, 3).join());
      assert.deepEqual([rows[1], rows.length], [`"Participant 11","'=Ann <i>",20.00`, 6]);
      assert.match(strFromU8(unzipSync(await saved('Feedback (zip)'))['Bob_12_assignsubmission_file_feedback.txt']), /dice\.c:\d+.*MPI_Abort/);
    });

    test("a click runs the failing case, and the table and the teacher's draft stay", async () => {
      const ranks = await lab.page.$eval('.class .failed', (button) => button.title.match(/ranks: (\d+)/)[1]);
      await teacher().press('Bob');
      await waitForText(lab.page, '.submission', /Submission of Bob/);
      await waitForText(lab.page, '.findings', /MPI_Abort/);
      assert.equal(new URL(lab.page.url()).searchParams.get('ranks'), ranks);
      await teacher().press('Back to the class');
      assert.equal((await teacher().texts('.class .student')).length, 5);
      await teacher().press('Close');
      await teacher().press('Back to my own work');
      await waitForText(lab.page, '.cm-content', /my own draft/);
      await teacher().press('My work');
      assert.equal((await teacher().texts('.drafts li')).length, 1);
    });

    test("Stop keeps the rows so far, here of Canvas's download", async () => {
      await teacher().press('Mark a class');
      await dropZip(CANVAS);
      await waitForText(lab.page, '.class [role=status]', /1 of 2 done/);
      await teacher().press('Stop marking');
      await waitForText(lab.page, '.class', /Mark the rest/);
      assert.equal(String(await saved('CSV for Canvas')), `"Student","ID","Section","${TITLE}"\r\n"ann",1,,100%\r\n`);
      assert.deepEqual(lab.errors, []);
    });
  });
}
