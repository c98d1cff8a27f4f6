// Pictures of real programs say what is true, and fit the screen in the browser's own fonts.
import assert from 'node:assert/strict';
import { beforeEach, describe, it } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { useLab } from '../support/lab.mjs';

const LAPTOP = { width: 1280, height: 720 };
const PHONE = { width: 390, height: 844 };

/** The texts of a picture that overlap another or reach beyond it. Runs in the page. */
function illegible(svg) {
  const frame = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll('text')].filter((text) => text.textContent && !text.closest('.ghost'));
  // A text's box has room above and below its letters.
  const boxes = texts.map((text) => text.getBoundingClientRect()).map(({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 4, bottom: bottom - height / 4 }));
  const meet = (one, other) => Math.min(one.right, other.right) - Math.max(one.left, other.left) > 0.5 && Math.min(one.bottom, other.bottom) > Math.max(one.top, other.top);
  const isClipped = (box) => box.left < frame.left - 0.5 || box.right > frame.right + 0.5 || box.top < frame.top || box.bottom > frame.bottom;
  return texts.filter((_, nth) => isClipped(boxes[nth]) || boxes.slice(0, nth).some((other) => meet(boxes[nth], other))).map((text) => text.textContent);
}

/** The numbers of the ranks whose discs can be seen without scrolling. Runs in the page. */
function ranksInSight(svg) {
  const isSeen = (disc) => {
    const { x, y, width, height } = disc.getBoundingClientRect();
    return svg.contains(document.elementFromPoint(x + width / 2, y + height - 2));
  };
  return [...new Set([...svg.querySelectorAll(':scope > .badge')].filter(isSeen).map((disc) => Number(disc.textContent)))];
}

describe('pictures', () => {
  const lab = useLab({ query: '?lesson=nonblocking' });
  let student;
  beforeEach(async () => {
    student = new Student(lab.page);
    await lab.page.setViewport(LAPTOP);
    await student.settle();
    if (await lab.page.$('.enlarged')) await lab.page.click('.enlarge');
  });

  async function run(file, ranks) {
    await student.runFile(`tests/pictures/${file}`, ranks);
    await student.press('Buffers');
    await lab.page.focus('.stepper input');
    await lab.page.keyboard.press('Home');
    await student.stopMotion();
  }

  /** The explanation of the `nth` cell that a rank received. */
  async function explained(rank, nth) {
    await student.stopMotion();
    const cells = await lab.page.$$(`.buffers .cell.after[data-rank="${rank}"]`);
    await cells[nth].evaluate((cell) => cell.dispatchEvent(new MouseEvent('click', { bubbles: true })));
    await student.drawn();
    return (await student.texts('.stage .explanation p')).join(' | ');
  }

  it('puts each element under its own index', async () => {
    await student.press('Buffers');
    for (let step = 1; step <= 6; step++) {
      await student.stopMotion();
      const pairs = await lab.page.$$eval('.buffers .cell.before', (cells) =>
        cells.map((cell) => {
          const { top, left, right } = cell.getBoundingClientRect();
          const above = [...document.querySelectorAll('.buffers .index')].map((label) => [label.getBoundingClientRect(), label.textContent]);
          const [, index] = above.findLast(([box]) => box.top < top && box.left < right && box.right > left);
          return [index, `[${cell.textContent % 10}]`];
        }),
      );
      // The lesson sets out[r] to 10 * rank + r.
      assert.deepEqual(pairs.map(([index]) => index), pairs.map(([, expected]) => expected), `step ${step}`);
      await student.press('Next');
    }
  });

  it('shows each value, or marks it as rounded', async () => {
    await run('shapes.c');
    assert.deepEqual((await student.cells('before', 0)).slice(24, 28), ['1500', '2500', '-250', '1499']);
    await student.stepTo('MPI_Gather');
    assert.deepEqual(await student.cells('before', 1), ['37.5', '≈0.3333', '0', '-0.25']);
  });

  it('names elements as the program would', async () => {
    assert.equal(await explained(0, 7), '(&table[0][0])[7] = -0.25 | Rank 0 got this from cube[1][2][3] on rank 1.');
    await student.stepTo('MPI_Ssend → MPI_Recv');
    assert.equal(await explained(1, 1), 'row[1] = 0 | Rank 1 got this from buffer[1] on rank 0.');
    assert.deepEqual(await student.texts('.buffers .name'), ['buffer at row[2]', 'row']);
    await student.stepTo('MPI_Bcast');
    assert.match(await explained(2, 1), /^stars\[1\] = \('m', 0\.5\)/);
    await student.stepTo('MPI_Allreduce');
    assert.match(await explained(0, 1), /^stars\[1\]\.place\[2\] = 6 \+ 6 \+ 6 \+ 6 = 24/);
  });

  it('tells the members that a type leaves out from padding', async () => {
    await student.press('Datatype');
    assert.match(await student.text('.stage svg.picture'), /padding3 Bid4 Bplace24 B/);
    assert.match(await student.text('.stage .explanation'), /leaves out these members of the struct: id, place\./);
  });

  it('follows each persistent request to its own peer', async () => {
    await run('persistent.c');
    assert.equal((await student.texts('.buffers .link')).length, 6);
    assert.match(await explained(1, 0), /^u\[0\] = 4 \| Rank 1 got this from u\[4\] on rank 0\./);
    assert.match(await explained(1, 1), /^u\[5\] = 21 \| Rank 1 got this from u\[1\] on rank 2\./);
    await student.press('Requests');
    const requests = await student.texts('.request');
    assert.equal(requests.length, 12);
    assert.equal(requests[0], 'from rank 2, tag 1 · Startall, line 17 → Waitall, line 18do not read or write u[0] (1 × MPI_INT)');
  });

  it('keeps the view and the step for another algorithm, and says why a call moves nothing', async () => {
    await student.press('Messages');
    await student.stepTo('MPI_Barrier');
    const position = await student.text('.position');
    await student.press('Ring');
    await student.settle();
    assert.deepEqual([await student.text('.stage [aria-selected="true"]'), await student.text('.position')], ['Messages', position]);
    await student.press('Buffers');
    await student.press('Next');
    assert.equal(await student.text('.stage .explanation'), 'A send on ranks 0–2 has the destination MPI_PROC_NULL, so it moves nothing.');
  });

  it('does not take a fast run for one without communication', async () => {
    await student.press('Fast');
    await student.run();
    await student.press('Check');
    await student.press('Buffers');
    assert.match(await student.text('.stage .placeholder'), /^Fast mode records nothing/);
  });

  it('words and saves the values of a Python program', async () => {
    await run('objects.py');
    assert.match(await explained(0, 0), /= \(7, 1\) \| The pair of rank 1 has the largest value/);
    await student.stepTo('comm.bcast');
    const saved = String(await student.saved('SVG'));
    const text = await lab.page.evaluate((svg) => new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement.textContent, saved);
    assert.match(text, /^comm\.bcast.*colour = \\x1b\[31m<red>Rank 1 got this from/);
    assert.equal((await student.saved('PNG')).toString('latin1', 1, 4), 'PNG');
    await student.stepTo('comm.Bcast');
    assert.match(await student.text('.stage .facts'), /pairs: \{value: float64, rank: int32\} \(2,\)$/);
  });

  it('shows the groups of a split, and names their roots as the program does', async () => {
    await run('many_ranks.c', 8);
    await student.stepTo('MPI_Comm_split');
    assert.match(await student.text('.stage svg.picture'), /row: ranks 2, 32local 03local 1/);
    await student.stepTo('MPI_Bcast');
    assert.match(await student.text('.stage .facts'), /root 1 in row = ranks 1, 3, 5, 7/);
  });

  for (const ranks of [16, 48]) {
    it(`fits ${ranks} ranks into a laptop's page and a phone, with no text over another`, async () => {
      await run('many_ranks.c', ranks);
      await lab.page.click('.enlarge');
      for (const title of ['MPI_Scatter', 'MPI_Reduce', 'MPI_Gather', 'MPI_Alltoall', 'MPI_Bcast']) {
        await student.stepTo(title);
        for (const [screen, view] of [[LAPTOP, 'Messages'], [PHONE, 'Messages'], [PHONE, 'Buffers'], [LAPTOP, 'Buffers']]) {
          const what = `${view} of ${title} at ${screen.width}`;
          await lab.page.setViewport(screen);
          await student.press(view);
          await student.stopMotion();
          await lab.page.$eval(screen === PHONE ? '.stage figure' : '.stage', (part) => part.scrollIntoView());
          assert.deepEqual(await lab.page.$eval('.stage svg.picture', illegible), [], what);
          assert.deepEqual(await lab.page.$eval('.timeline svg.picture', illegible), [], `the timeline beneath ${what}`);
          const seen = await lab.page.$eval('.stage svg.picture', ranksInSight);
          // Lanes that are too close for a disc each have one for every few.
          const isThinned = view === 'Messages' && ranks > 16;
          assert.ok(isThinned ? Math.max(...seen) >= ranks - 4 : seen.length === ranks, `${what} shows ranks ${seen}`);
        }
      }
      const height = () => lab.page.$eval('.stage svg.picture', (svg) => svg.clientHeight);
      const fitted = await height();
      await student.press('Zoom in', '.stage');
      assert.ok((await height()) > 1.5 * fitted);
      await student.press('Fit', '.stage');
      assert.equal(await height(), fitted);
    });
  }

  it('fits 16 ranks beside the code in the window of an embed', async () => {
    await run('many_ranks.c', 16);
    await student.stepTo('MPI_Reduce');
    await lab.page.setViewport({ width: 900, height: 640 });
    await student.stopMotion();
    await lab.page.$eval('.stage', (stage) => stage.scrollIntoView());
    assert.equal((await lab.page.$eval('.stage svg.picture', ranksInSight)).length, 16);
  });

  it('saves a picture with its arithmetic, and with no text over another', async () => {
    await run('many_ranks.c', 48);
    await student.stepTo('MPI_Reduce');
    const saved = String(await student.saved('SVG'));
    const file = await lab.browser.newPage();
    await file.setContent(saved);
    assert.match(await file.$eval('svg', (svg) => svg.textContent), /sums\[0\] = 0 \+ 12 \+ .* 564 = 13536The values of ranks 0–47/);
    assert.deepEqual(await file.$eval('svg', illegible), []);
    await file.close();
    assert.deepEqual(lab.errors, []);
  });
});
