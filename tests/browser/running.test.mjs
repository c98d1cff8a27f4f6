// Starting runs and reading their results: what is on the page is current, whole and in sight.
import assert from 'node:assert/strict';
import { beforeEach, describe, test } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { assertAccessible, download, lessonFile, waitForText } from '../support/classroom.mjs';
import { useLab } from '../support/lab.mjs';

const program = (body) => `#include <mpi.h>
#include <stdio.h>
int main(void) {
  int rank, size;
  MPI_Init(0, 0);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  ${body}
  MPI_Finalize();
}
`;

describe('running', () => {
  const lab = useLab({ query: '?lesson=own' });
  let student;
  beforeEach(() => void (student = new Student(lab.page)));
  const outdated = () => lab.page.$$eval('.outdated-mark', (marks) => marks.map((mark) => mark.closest('.console, .card, .finding').className.replace(/card | outdated/g, '')));

  test('a rank count that was just typed is the one that runs', async () => {
    await student.paste(program('if (!rank) printf("%d ranks", size); MPI_Bcast(&size, 1, MPI_INT, 0, MPI_COMM_WORLD);'));
    await student.run();
    const starts = [() => student.withControl('Enter'), () => lab.page.click('button.run', { delay: 80 }), () => lab.page.click('h1')];
    for (const [index, start] of starts.entries()) {
      await student.fill('#ranks', String(index + 1));
      await start();
      await waitForText(lab.page, '.status', /Finished/);
      assert.equal(await student.text('.rank-output pre'), `${index + 1} ranks`);
    }
    await student.fill('#ranks', 'x');
    await student.withControl('Enter');
    await waitForText(lab.page, '.notice', /from 1 to \d+, not x/);
    const [notice, stepper] = await Promise.all(['.notice', '.stepper'].map(async (selector) => (await lab.page.$(selector)).boundingBox()));
    assert.ok(notice.y >= stepper.y + stepper.height - 1, 'the notice leaves the stepper free');
    await lab.page.keyboard.press('Escape');
  });

  test('results are marked once a setting changes, and the speed-up outlasts Run', async () => {
    await student.press('Options');
    await student.fill('#arguments', '1');
    await waitForText(lab.page, '.status', /Outdated/);
    assert.deepEqual(await outdated(), ['console', 'stage', 'time']);
    await assertAccessible(lab.page);
    await student.press('Performance');
    await student.press('Measure speed-up');
    await student.settle();
    await student.run();
    assert.deepEqual([await outdated(), await student.text('.study figure h2')], [[], 'Speed-up']);
    await student.fill('#arguments', '2');
    await student.run();
    assert.deepEqual(await outdated(), ['stage']);
    await student.paste(program('missing = 1;'));
    await student.press('Measure speed-up');
    await waitForText(lab.page, '.finding.error', /missing/);
  });

  test('a finding follows its line', async () => {
    await lab.page.focus('.cm-content');
    await student.withControl('Home');
    await lab.page.keyboard.type('\n\n');
    await waitForText(lab.page, '.finding .where', /main.c:10/);
    assert.deepEqual([await student.text('.cm-line.found'), await student.text('.cm-lintRange-error')], ['  missing = 1;', 'missing = 1;']);
    assert.ok((await outdated()).includes('finding error'));
  });

  test('output comes in order of time, with errors in place, its colours and its end', async () => {
    await student.paste(program(String.raw`for (int turn = size - 1; turn >= 0; turn--) {
    if (rank == turn) { printf("a%d\n", rank); fprintf(stderr, "b%d\n", rank); printf("\033[32mc%d\033[0m\n", rank); }
    MPI_Barrier(MPI_COMM_WORLD);
  }
  for (int i = 0; !rank && i < 20000; i++) printf("line %d\n", i);`));
    await student.run();
    await student.press('Output', '.stage');
    assert.match(await student.text('.rank-output pre'), /^a0\nb0\nc0\nline 0\n.*line 19999\n\na1\nb1\nc1\n\na2/s);
    assert.deepEqual(await student.texts('.rank-output [style*=ansi-ink-2]'), ['c0', 'c1', 'c2']);
    await student.press('By time');
    assert.match(await student.text('.rank-output pre'), /^a2\nb2\nc2\n\na1\nb1\nc1\n\na0\n.*line 19999\n$/s);
    const whole = String(await download(lab.page, () => student.press('Download all'))).split('\n');
    assert.deepEqual([whole[1], whole.length], ['[2] b2', 9 + 20_000 + 1]);
  });

  test('Passed does not stay beside another program', async () => {
    await lab.load('?lesson=fix-ring');
    await student.paste(lessonFile('fix-ring/ring.solution.c'));
    await student.press('Check answer');
    await lab.page.waitForSelector('.verdict.passed');
    assert.deepEqual(await outdated(), []);
    await lab.page.type('.cm-content', 'broken');
    await waitForText(lab.page, '.verdict', /^OutdatedYour answer has changed/);
    assert.deepEqual(lab.errors, []);
  });

  test('the bars cut no words off, in Greek and in an embed too', async () => {
    for (const [width, query] of [[1280, 'lang=en'], [1280, 'lang=el'], [900, 'lang=el&embed=1'], [900, 'lang=en&embed=1'], [360, 'lang=el']]) {
      await lab.page.setViewport({ width, height: 720 });
      await lab.page.evaluate(() => localStorage.clear());
      await lab.load(`?lesson=reduce&${query}`);
      await student.paste('// edited');
      await lab.page.waitForSelector('.outdated-mark');
      const cut = await lab.page.$$eval('.toolbar, .status, .extra:not(.new-tab) .label, .tabs, .file-bar, .stepper, .console-bar, html', (parts) =>
        parts.filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.className || part.tagName));
      assert.deepEqual(cut, [], `${query} at ${width}`);
    }
  });
});
