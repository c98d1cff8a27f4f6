// How long the page takes to draw the next step of a run of 100,000 calls.
import { Student } from '../student.mjs';
import { medianOf } from './measure.mjs';

/** @param {import('./measure.mjs').Lab} lab @returns {AsyncGenerator<import('./measure.mjs').Row>} */
export async function* drawing(lab) {
  const student = new Student(lab.page);
  for (const ranks of [4, 48]) {
    await student.runFile('tests/pictures/many_calls.c', ranks);
    for (const axis of ['Logical steps', 'Real time']) {
      await student.press(axis);
      const time = await medianOf(21, () => lab.page.evaluate(timeNextStep));
      yield { work: `Draw a step of 100,000 calls, ${ranks} ranks, ${axis.toLowerCase()}`, lab: time, beside: { goal: 50 }, target: 1 };
    }
  }
  await student.runFile('tests/pictures/many_calls.c', 1024);
  await student.fill('.look-at input', '500');
  for (const [view, axis] of [['Buffers', 'Logical steps'], ['Buffers', 'Simulated time'], ['Messages', 'Simulated time']]) {
    await student.press(view);
    await student.press(axis);
    const time = await medianOf(15, () => lab.page.evaluate(timeNextStep));
    yield { work: `Draw a step of 100,000 calls, 1,024 ranks, ${view}, ${axis.toLowerCase()}`, lab: time, beside: { goal: 50 }, target: 1 };
  }
  await student.press('Buffers');
  await student.fill('#ranks', '4');
}

/** From the click to the layout of the last change. Runs in the page. */
async function timeNextStep() {
  let end = 0;
  const observer = new MutationObserver(() => {
    document.body.getBoundingClientRect();
    end = performance.now();
  });
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true, attributeFilter: ['d', 'x'] });
  const start = performance.now();
  /** @type {HTMLElement} */ (document.querySelector('.next')).click();
  await new Promise((settled) => setTimeout(settled, 300));
  observer.disconnect();
  return end - start;
}
