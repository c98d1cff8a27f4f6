// The lab on a host without headers: languages, the service worker, no network, a new release, an old browser.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { Student } from '../../tools/student.mjs';
import { lessonFile, openLesson, waitForText } from '../support/classroom.mjs';
import { BROWSERS, useLab } from '../support/lab.mjs';

const PAGE = fs.readFileSync('dist/index.html', 'utf8');
const [RELEASE, LESSONS] = [/name="release" content="(\w+)"/, /"(lessons-\w+)"/].map((pattern) => pattern.exec(PAGE)[1]);
const withoutJspi = () => Reflect.deleteProperty(WebAssembly, 'Suspending');

/** A host that can go away, or deploy a release whose lessons lie in another folder. */
function host() {
  const renamed = (text) => text.replaceAll(RELEASE, 'f'.repeat(16)).replaceAll(LESSONS, `lessons-${'e'.repeat(16)}`);
  const state = {
    isDown: false,
    isUpdated: false,
    intercept(name, response) {
      response.setHeader('Cache-Control', 'no-store');
      if (state.isDown) return response.destroy();
      if (!state.isUpdated) return false;
      if (name.startsWith(LESSONS)) return response.writeHead(404).end();
      if (name === 'index.html') return response.writeHead(200, { 'Content-Type': 'text/html' }).end(renamed(PAGE));
      const file = `dist/${name.replace(renamed(LESSONS), LESSONS)}`;
      return file !== `dist/${name}` && response.end(fs.readFileSync(file));
    },
  };
  return state;
}

for (const browser of BROWSERS) {
  describe(`without a network in ${browser}`, { timeout: 240_000 }, () => {
    const site = host();
    const lab = useLab({ browser, isolated: false, serviceWorker: true, intercept: site.intercept, query: '?lesson=own' });
    /** Puppeteer can miss the load in Firefox when a page becomes isolated, and `lab.load` then never ends. */
    const load = async (query) => {
      await lab.page.evaluate((query) => ((window.isLeft = true), (location.search = query)), query);
      while (!(await lab.page.evaluate('!window.isLeft && !!window.mpilab').catch(() => false))) await setTimeout(50);
    };

    test('after one run the compiler works, and so do the other languages', async () => {
      const student = new Student(lab.page);
      const source = (word) => `#include <stdio.h>\nint main(void) { puts("${word}"); }`;
      assert.equal(await lab.page.evaluate('crossOriginIsolated'), false);
      await openLesson(student, 'Scatter');
      await waitForText(lab.page, '.cm-content', /MPI_Scatter/);
      await student.paste(source('online'));
      await student.run();
      await lab.page.waitForFunction(async () => {
        const assets = JSON.parse(document.getElementById('assets').textContent);
        const last = [assets['compiler.wasm'], assets['runner.wasm'], `${assets.lessons}/scatter.el`];
        return (await Promise.all(last.map((name) => caches.match(name)))).every(Boolean);
      }, { polling: 100 });
      site.isDown = true;
      await load('?lesson=scatter');
      await student.paste(source('offline'));
      for (const mode of ['Check', 'Fast']) {
        await student.press(mode);
        await student.run();
        assert.equal(await student.text('.rank-output:first-child pre'), 'offline\n', await student.text('.finding'));
      }
      await lab.page.select('.page-language', 'Ελληνικά');
      await waitForText(lab.page, '.lesson h2', /[α-ω]/);
      site.isDown = false;
      await lab.page.evaluate(() => localStorage.clear());
    });

    test('after one click everything works, with shared memory', async () => {
      const student = new Student(lab.page);
      await load('?lesson=own');
      await student.press('My work');
      await lab.page.locator('.offline button:not([aria-disabled])').click();
      await waitForText(lab.page, '.offline', /Done/);
      site.isDown = true;
      await load('?lesson=fix-tags');
      await waitForText(lab.page, '.lesson', /reports/);
      for (const name of ['reports.solution.c', 'reports.solution.py']) {
        const report = await lab.run({ files: { [name]: lessonFile(`fix-tags/${name}`) }, ranks: 2, args: ['1'] });
        assert.deepEqual([report.transport, report.ranks[0].stdout], ['shared-memory', 'rank 1 reports 2\n'], report.findings[0]?.text);
      }
    });
  });
}

describe('a new release under an open page', () => {
  const site = host();
  const lab = useLab({ isolated: false, serviceWorker: true, intercept: site.intercept, query: '?lesson=fix-ring' });
  const keptPages = () => lab.page.evaluate(async () => (await (await caches.match('index.html'))?.text()) ?? '');
  const untilKept = async (release) => {
    while (!(await keptPages()).includes(release)) await setTimeout(100);
  };

  test('the page says so, stays, keeps its draft, and never mixes the two', { timeout: 120_000 }, async () => {
    const student = new Student(lab.page);
    await untilKept(RELEASE);
    await student.paste('// my draft');
    await lab.page.evaluate('window.isSamePage = true');
    site.isUpdated = true;
    await openLesson(student, 'Allgather');
    await waitForText(lab.page, '.alert', /has been updated/);
    assert.equal(await lab.page.evaluate('window.isSamePage'), true);
    await Promise.all([lab.page.waitForNavigation(), lab.page.click('.alert button:not(.quiet)')]);
    await waitForText(lab.page, '.cm-content', /my draft/);
    await untilKept('f'.repeat(16));
    // The editor and the lesson arrive after the page, and are kept a moment later.
    await lab.page.waitForFunction(async () => {
      const late = performance.getEntriesByType('resource').filter(({ name }) => /\/(editor|lessons|catalogue)-/.test(name));
      return (await Promise.all(late.map(({ name }) => caches.match(name)))).every(Boolean);
    }, { polling: 100 });
    site.isDown = true;
    await lab.load();
    await waitForText(lab.page, '.cm-content', /my draft/);
    const used = await lab.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name).join());
    assert.ok(used.includes('lessons-eeee') && !used.includes(LESSONS));
    await openLesson(student, 'Allgather');
    await waitForText(lab.page, '.alert', /Check the network/);
    const attempts = () => lab.page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => name.includes('allgather.')).length);
    await setTimeout(500);
    assert.ok((await attempts()) <= 10, 'a file that cannot be kept is not asked for again and again');
  });
});

describe('a browser without JSPI', () => {
  const lab = useLab({ isolated: false, query: '?lesson=own' });
  const openTab = async (address) => {
    const page = await (await lab.browser.createBrowserContext()).newPage();
    await page.evaluateOnNewDocument(withoutJspi);
    await page.goto(lab.server.url + address);
    return page;
  };

  test('a tab of its own gets shared memory through the service worker', async () => {
    const page = await openTab('?lesson=reduce');
    await page.waitForFunction('crossOriginIsolated && document.querySelector("figure")');
  });
});

describe('languages', () => {
  const lab = useLab({ query: '?lesson=reduce&lang=xx' });
  const title = (language) => /^# (.*)/m.exec(lessonFile(`reduce/lesson${language === 'en' ? '' : `.${language}`}.md`))[1];
  const shown = () => lab.page.evaluate(() => [document.documentElement.lang, document.querySelector('.lesson h2').textContent]);
  const languages = fs.readdirSync('assets/locales').sort();

  test('an unknown one gives English, and no other is loaded', async () => {
    assert.deepEqual(await shown(), ['en', title('en')]);
    assert.deepEqual(lab.server.requested.filter((name) => /^catalogue-(?!en)|^lessons-.*\.(?!en)\w\w$/.test(name)), []);
  });

  for (const language of languages.filter((language) => language !== 'en')) {
    test(`${language} comes from the menu, the address and the browser`, async () => {
      const run = /^run = (.*)/m.exec(fs.readFileSync(`assets/locales/${language}/ui.ftl`, 'utf8'))[1];
      await lab.load('?lesson=reduce&lang=en');
      await lab.page.select('.page-language', (await new Student(lab.page).texts('.page-language option'))[languages.indexOf(language)]);
      await waitForText(lab.page, 'button.run', new RegExp(run));
      assert.deepEqual(await shown(), [language, title(language)]);
      await lab.load(`?lesson=reduce&lang=${language}`);
      assert.deepEqual(await shown(), [language, title(language)]);
      await lab.load('?lesson=reduce');
      assert.deepEqual(await shown(), [language, title(language)], 'the choice in the menu lasts');
      await lab.page.evaluate(() => localStorage.clear());
      await lab.page.evaluateOnNewDocument((tag) => Object.defineProperty(Navigator.prototype, 'languages', { get: () => ['xx', tag] }), `${language}-ZZ`);
      await lab.load('?lesson=reduce');
      assert.deepEqual(await shown(), [language, title(language)]);
    });
  }
});
