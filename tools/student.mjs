// Works the lab's page as a student would, for the browser tests and the manual's screenshots.
import fs from 'node:fs';
import path from 'node:path';

/** @typedef {import('puppeteer-core').Page} Page */

export class Student {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** Clicks the visible button with this label. @param {string} label */
  async press(label, within = 'body') {
    const found = await this.page.waitForFunction(
      (label, within) =>
        [...document.querySelectorAll(`${within} button`)].find((button) => button.textContent === label && button.checkVisibility()),
      {},
      label,
      within,
    );
    await /** @type {import('puppeteer-core').ElementHandle} */ (found).click();
    await this.drawn();
  }

  /** Replaces what a field holds. @param {string} selector @param {string} text */
  async fill(selector, text) {
    await this.page.$eval(selector, (field) => field instanceof HTMLElement && (field.focus(), document.execCommand('selectAll')));
    await (text ? this.page.keyboard.type(text) : this.page.keyboard.press('Backspace'));
  }

  /** Pastes over the open file. @param {string} text */
  async paste(text) {
    await this.page.waitForSelector('.cm-content');
    await this.page.focus('.cm-content');
    await this.withControl('a');
    await this.page.$eval(
      '.cm-content',
      (editor, text) => {
        const event = new ClipboardEvent('paste', { bubbles: true, cancelable: true, clipboardData: new DataTransfer() });
        event.clipboardData?.setData('text/plain', text);
        editor.dispatchEvent(event);
      },
      text,
    );
  }

  /** @param {import('puppeteer-core').KeyInput} key */
  async withControl(key) {
    await this.page.keyboard.down('Control');
    await this.page.keyboard.press(key);
    await this.page.keyboard.up('Control');
  }

  /** Runs a program with the ranks and arguments that its header names. @param {string} file @param {number} [ranks] */
  async runFile(file, ranks) {
    const source = fs.readFileSync(file, 'utf8');
    await this.settle();
    await this.page.select('.languages', { '.cpp': 'C++', '.py': 'Python' }[path.extname(file)] ?? 'C');
    await this.paste(source);
    const args = / args: (.*)/.exec(source)?.[1];
    if (args) {
      await this.press('Options');
      await this.fill('#arguments', args);
      await this.press('Options');
    }
    await this.setRanks(ranks ?? Number(/ ranks: (\d+)/.exec(source)?.[1] ?? 4));
    await this.run();
  }

  /** @param {number} ranks */
  async setRanks(ranks) {
    await this.fill('#ranks', String(ranks));
    await this.page.keyboard.press('Tab');
    await this.settle();
  }

  async run() {
    await this.page.click('button.run');
    await this.settle();
  }

  /** Waits until nothing runs and the pictures are drawn. */
  async settle() {
    await this.drawn();
    await this.page.waitForSelector('button.run');
    await this.drawn();
  }

  /** Yew spreads a slow redraw over several tasks. */
  async drawn() {
    await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  }

  /** Presses Next until the picture's title is `title`. @param {string} title */
  async stepTo(title) {
    while ((await this.text('.stage figcaption h2')) !== title) {
      if (await this.page.$('.next[aria-disabled]')) throw new Error(`no step is titled ${title}`);
      await this.page.click('.next');
      await this.drawn();
    }
  }

  /** @param {string} selector */
  texts(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent ?? ''));
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector)).join('\n');
  }

  /** The values that the Buffers picture shows. @param {'before' | 'after'} side @param {number} rank */
  cells(side, rank) {
    return this.texts(`.buffers .cell.${side}[data-rank="${rank}"] > .value`);
  }

  /** The bytes that a button of the picture would save. @param {'SVG' | 'PNG'} format */
  async saved(format) {
    const download = await this.page.evaluateHandle(() => {
      const { click } = HTMLAnchorElement.prototype;
      /** @type {Promise<Response>} */
      const response = new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          HTMLAnchorElement.prototype.click = click;
          resolve(fetch(this.href));
        };
      });
      return { response };
    });
    await this.press(format, '.stage');
    return Buffer.from(await download.evaluate(async ({ response }) => [...(await (await response).bytes())]));
  }

  /** Skips to the end of the values' travel. */
  async stopMotion() {
    await this.settle();
    await this.page.evaluate(() => document.getAnimations().forEach((animation) => animation.cancel()));
  }
}
