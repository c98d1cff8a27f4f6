// What the classroom's browser tests share.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';

const AXE = fs.readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const lessonFile = (name) => fs.readFileSync(`assets/lessons/${name}`, 'utf8');

/** The code blocks of a page of the manual that are in this language. */
export const examples = (page, language) =>
  [...fs.readFileSync(`docs/${page}.md`, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map((match) => match[1]);

/** `page` may be a frame. */
export async function waitForText(page, selector, pattern) {
  const holds = (selector, source, flags) => new RegExp(source, flags).test(document.querySelector(selector)?.textContent ?? '');
  await page.waitForFunction(holds, { polling: 50 }, selector, pattern.source, pattern.flags).catch(async () => {
    assert.match(await page.evaluate((selector) => document.querySelector(selector)?.textContent ?? `no ${selector}`, selector), pattern);
  });
}

export async function assertAccessible(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => window.axe.run(document, { iframes: false, rules: { 'target-size': { enabled: true } } }));
  assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)), []);
}

/** The bytes of the download that `start` starts. */
export async function download(page, start) {
  await page.evaluate(() => {
    const { click } = HTMLAnchorElement.prototype;
    window.downloaded = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        HTMLAnchorElement.prototype.click = click;
        resolve(fetch(this.href).then((response) => response.bytes()));
      };
    });
  });
  await start();
  return Buffer.from(await page.evaluate(async () => [...(await window.downloaded)]));
}

/** Drops files on the page. Each is text, or the number of bytes that it should have. */
export function drop(page, files) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of Object.entries(files)) {
      dataTransfer.items.add(new File([typeof content === 'number' ? new Uint8Array(content).fill(200) : content], name));
    }
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, files);
}

export async function openLesson(student, title) {
  await student.page.select('.lessons', (await student.texts('.lessons option')).find((option) => option.includes(title)));
}
