// Drives each view of a run, and has axe-core check it.
import assert from 'node:assert/strict';
import axe from 'axe-core';
import { beforeEach, describe, it } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { BROWSERS, useLab } from '../support/lab.mjs';

for (const browser of BROWSERS) {
  describe(`the views in ${browser}`, () => {
    const lab = useLab({ browser, query: '?lesson=reduce' });
    let student;
    beforeEach(async () => {
      student = new Student(lab.page);
      await student.settle();
    });
    const run = (name, ranks) => student.runFile(`tests/pictures/${name}.c`, ranks);
    const explanation = () => student.text('.stage .explanation');

    it('Buffers shows counts, bits, prefixes, text and groups', async () => {
      await run('collectives');
      assert.deepEqual(await student.cells('after', 3), ['70', '80']);
      assert.deepEqual(await student.texts('.buffers .count'), ['3', '0', '1', '4', '0', '5', '2', '7']);
      await student.stepTo('MPI_Reduce');
      assert.match(await explanation(), /33 \| 34 \| 36 \| 40 = 47.*= 0010 1111/);
      await student.stepTo('MPI_Scan');
      await student.stopMotion();
      await lab.page.click('.cell.after[data-rank="1"]');
      assert.equal(await student.text('.formula'), 'prefix = 3 + 1 = 4');
      await lab.page.keyboard.press('ArrowDown');
      assert.equal(await student.text('.formula'), 'prefix = 3 + 1 + 0 = 4');
      await student.stepTo('MPI_Bcast');
      assert.match(await explanation(), /hello MPI/);
      await student.stepTo('MPI_Allreduce');
      assert.deepEqual([await student.cells('after', 2), await student.cells('after', 3)], [['2', '4', '6'], ['4', '6', '8']]);
      assert.match(await student.text('.buffers svg'), /half: ranks 1, 3.*totals \(in place\)/);
    });

    it('hides the result, and saves the picture', async () => {
      await student.press('Hide result');
      assert.deepEqual(await student.cells('after', 0), []);
      assert.match(await student.text('.console .result-hidden'), /hidden/);
      await student.press('Messages');
      assert.equal(await lab.page.$('.stage .chip'), null);
      await student.press('Show result', '.stage');
      await lab.page.waitForSelector('.stage .chip');
      await student.press('Buffers');
      const svg = String(await student.saved('SVG'));
      assert.match(svg, /^<svg xmlns.*MPI_Allreduce.*fill="rgb\(/);
      assert.doesNotMatch(svg, /var\(|ghost/);
      assert.equal((await student.saved('PNG')).toString('latin1', 1, 4), 'PNG');
    });

    it('Buffers says what was not recorded of ten million elements', async () => {
      await run('long_buffers');
      assert.equal((await student.cells('after', 1))[0], '5000000');
      await lab.page.$eval('.heat:nth-of-type(20)', (bin) => bin.dispatchEvent(new MouseEvent('click', { bubbles: true })));
      assert.match(await explanation(), /its value was not recorded/);
      await student.press('Zoom in', '.stage');
      assert.doesNotMatch(await student.text('.buffers svg'), /9\s999\s999/);
    });

    it('Datatype maps a column and a struct', async () => {
      await run('datatypes');
      await student.press('Datatype');
      assert.match(await student.text('.stage .facts'), /size 12 B · extent 4 B/);
      assert.deepEqual(await student.texts('.stage .item.r2'), ['2', '12', '22']);
      await student.press('Next');
      assert.match(await student.text('.stage svg'), /padding7 B.*padding4 B.*3 × double/);
    });

    it('Messages runs the chosen algorithm', async () => {
      await student.runFile('assets/lessons/reduce/reduce.c', 8);
      await student.press('Messages');
      for (const [algorithm, rounds] of [['Binomial tree', 3], ['Ring', 7], ['Linear', 7]]) {
        await student.press(algorithm);
        await student.settle();
        assert.match(await student.text('.stage .facts'), new RegExp(`^7 messages · ${rounds} rounds`));
      }
    });

    it('the timeline moves the picture, the source line and the output', async () => {
      await student.press('Buffers');
      await run('halo');
      assert.match(await student.text('.future'), /halo 20 21/);
      await lab.page.evaluate(() => {
        const send = [...document.querySelectorAll('.timeline .call')].find((call) => call.textContent === 'Send');
        send.dispatchEvent(new MouseEvent('click', { bubbles: true }));
      });
      assert.deepEqual(await student.cells('after', 0), ['0', '1']);
      assert.match(await student.text('.current-call'), /MPI_Send/);
      assert.match(await student.text('.past'), /halo 20 21/);
      await student.press('Real time');
      await student.press('Play');
      await lab.page.waitForSelector('.next[aria-disabled]');
    });

    it('Requests and Performance account for every message', async () => {
      await student.press('Requests');
      assert.equal((await student.texts('.request')).filter((text) => /Irecv, line 13 → Waitall, line 16.*halo/.test(text)).length, 3);
      await student.press('Performance');
      assert.match(await student.text('.stage .facts'), /^4 messages · 32 B/);
      await student.setRanks(2);
      await student.press('Measure speed-up');
      await student.settle();
      assert.match(await student.text('.stage figure:first-of-type'), /Speed-upthis machine has \d+ core.*1×/);
    });

    if (browser !== 'chromium') return;

    it('has nothing for axe-core to report, wide or narrow, light or dark', async () => {
      await lab.page.evaluate(axe.source);
      const check = async (what) => {
        await student.stopMotion();
        const { violations } = await lab.page.evaluate(() => window.axe.run({ iframes: false }));
        assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), [], what);
        assert.ok(await lab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${what} is too wide`);
      };
      await student.press('Options');
      for (const [width, value] of [[1440, 'light'], [360, 'dark']]) {
        await lab.page.setViewport({ width, height: 860 });
        await lab.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
        await run('halo');
        for (const view of ['Buffers', 'Messages', 'Datatype', 'Requests', 'Performance', 'Output']) {
          await student.press(view, '.stage');
          await check(`${view} at ${width}`);
        }
        await run('deadlock');
        await check(`a finding at ${width}`);
      }
    });

    it('keeps still for a reader who asks for less motion', async () => {
      await student.runFile('assets/lessons/reduce/reduce.c');
      const animation = () => lab.page.$eval('.ghost', (ghost) => getComputedStyle(ghost).animationName);
      assert.equal(await animation(), 'merge');
      await lab.page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
      assert.equal(await animation(), 'none');
      assert.deepEqual(lab.errors, []);
    });
  });
}
