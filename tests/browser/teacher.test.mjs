// A teacher writes, embeds and marks the exercise of docs/teachers.md, as that page says.
import { strToU8, unzipSync, zipSync } from 'fflate';
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { serve } from '../../tools/server.mjs';
import { Student } from '../../tools/student.mjs';
import { assertAccessible, download, examples, waitForText } from '../support/classroom.mjs';
import { BROWSERS, useLab } from '../support/lab.mjs';

const [[DOCUMENT], [SOLUTION]] = ['markdown', 'c'].map((language) => examples('teachers', language));
const LESSON = { 'lesson.md': DOCUMENT, 'tallest.c': SOLUTION.replace(/.*MPI_Reduce.*\n/, ''), 'tallest.solution.c': SOLUTION };
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'mpilab-'));
after(() => fs.rmSync(home, { recursive: true }));

function put(files, folder = '') {
  return Object.entries(files).map(([name, content]) => {
    const file = path.join(home, folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    return file;
  });
}
const zipped = (folder, files) => zipSync({ [folder]: Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])) });
const html = (body) => `<!doctype html><meta charset="utf-8"><title>Course</title>${body}`;

/** As a real host does, so that the browser's cache keeps what has a hash in its name. */
const cacheable = (name, response) => void (/-[0-9a-f]{8}/.test(name) && response.setHeader('Cache-Control', 'max-age=600'));

for (const browser of BROWSERS) {
  describe(`a course page in ${browser}`, () => {
    const lab = useLab({ browser, isolated: false, query: '?lesson=own', intercept: cacheable });
    // Another site than the lab's, which sends no special headers.
    let site, address, embedCode, scormPackage;
    before(async () => {
      site = await serve({ root: home, base: '/', isolated: false, intercept: (_, response) => void response.setHeader('Access-Control-Allow-Origin', '*') });
      address = site.url.replace('127.0.0.1', 'localhost');
    });
    after(() => site.close());

    const visit = async (name, body) => {
      put({ [name]: html(body) });
      await lab.page.goto(address + name);
    };
    const embedded = async () => {
      const frame = await lab.page.waitForFrame((frame) => frame.url().startsWith(lab.server.url));
      await frame.waitForSelector('.cm-content');
      return frame;
    };
    const solve = async (frame) => {
      await frame.click('.cm-content');
      await new Student(lab.page).withControl('a');
      await frame.evaluate((text) => document.execCommand('insertText', false, text), SOLUTION);
      await frame.locator('button.check').click();
      await waitForText(frame, '.verdict', /Passed/);
    };
    const choose = async (files) => {
      await new Student(lab.page).press('My work');
      await (await lab.page.waitForSelector('#own-lesson-files')).uploadFile(...files);
    };

    test('a fault in a lesson is named by file and line, and its text stays text', async () => {
      await choose(put({ ...LESSON, 'lesson.md': DOCUMENT.replace('args =', 'arguments =') }, 'faulty'));
      await waitForText(lab.page, '.alert', /lesson\.md:6: arguments is not a setting/);
      const markup = '<img src=x onerror="window.ran = 1"> [link](javascript:ran=1) ![picture](https://example.org/a.png)\n\n<script>ran = 1</script>\n';
      await choose(put({ 'odd.zip': zipped('week 1', { ...LESSON, 'lesson.md': DOCUMENT.replace('Each rank', markup) }) }));
      await waitForText(lab.page, '.lesson', /<img src=x.*link.*picture.*<script>/);
      assert.deepEqual(await lab.page.$$('.lesson :is(img, script, [href])'), []);
    });

    test('a lesson opens from an address, and from files', async () => {
      const files = put(LESSON, 'tallest');
      await lab.load(`?lesson=${address}tallest/missing.md`);
      await waitForText(lab.page, '.alert', /status 404/);
      await lab.load(`?lesson=${address}tallest/lesson.md`);
      await waitForText(lab.page, '.lesson', /Who is tallest/);
      await lab.load();
      await choose(files);
      await waitForText(lab.page, '.lesson', /Who is tallest/);
      const teacher = new Student(lab.page);
      await teacher.paste('// tried out by the teacher');
      await teacher.press('Embed');
      embedCode = await (await lab.page.waitForSelector('#embed-code')).evaluate((field) => field.value);
      scormPackage = unzipSync(await download(lab.page, () => teacher.press('Download SCORM package')));
    });

    test('the Embed code runs there, and tells only the origin that its address names', async () => {
      const listener = '<script>heard = []; addEventListener("message", (event) => heard.push(event.data))</script>';
      await visit('embed.html', listener);
      await lab.page.evaluate((code) => (document.body.innerHTML = code), embedCode.replace('?', '?origin=https://other.example&amp;'));
      const frame = await embedded();
      await waitForText(frame, '.cm-content', /int height/);
      await solve(frame);
      assert.equal(await frame.evaluate(() => crossOriginIsolated), false);
      assert.deepEqual(await lab.page.evaluate('heard'), []);
      if (browser === 'chromium') await assertAccessible(frame);
    });

    test('a SCORM package reports the best score', async () => {
      put({ ...scormPackage, 'runtime.js': fs.readFileSync('node_modules/scorm-again/dist/scorm12.js') }, 'scorm');
      const start = await lab.page.evaluate(
        (xml) => new DOMParser().parseFromString(xml, 'text/xml').querySelector('manifest > resources > resource').getAttribute('href'),
        Buffer.from(scormPackage['imsmanifest.xml']).toString(),
      );
      await visit('scorm/player.html', `<script src="runtime.js"></script><script>API = new Scorm12API({ logLevel: 5 })</script>
        <iframe src="${start}" width="1200" height="700"></iframe>`);
      const reported = (status, score) => lab.page.waitForFunction(`API.cmi.core.lesson_status === "${status}" && API.cmi.core.score.raw === "${score}"`);
      const frame = await embedded();
      await reported('incomplete', '');
      for (const [answer, status, score] of [[false, 'incomplete', 0], [true, 'passed', 100], [false, 'passed', 100]]) {
        if (answer) await solve(frame);
        else {
          await frame.evaluate(() => document.querySelector('.start-over')?.click());
          await frame.locator('button.check').click();
          await waitForText(frame, '.verdict', /Not yet/);
        }
        await reported(status, score);
      }
      assert.equal(await lab.page.evaluate('API.LMSGetLastError()'), '0');
    });

    test("the manual's <mpi-lab> runs its code block, and passes the result on", async () => {
      const example = examples('embedding', 'html').find((text) => text.includes('<pre>')).replace('https://lab.example/', lab.server.url);
      await visit('element.html', `${example}<script>addEventListener('mpilab:ran', (event) => (ran = event.detail))</script>`);
      await (await embedded()).locator('button.run').click();
      await lab.page.waitForFunction('window.ran');
      assert.deepEqual(await lab.page.evaluate('ran.ranks.map((rank) => rank.stdout)'), ['rank 0\n', 'rank 1\n', 'rank 2\n']);
    });

    test('ten embeds load when they come into view, all run, and share their downloads', async () => {
      const embed = (_, index) => `<mpi-lab lesson="${['reduce', 'scatter', 'maxloc'][index % 3]}"></mpi-lab><div style="height: 2000px"></div>`;
      const embeds = Array.from({ length: 10 }, embed);
      const count = (pattern) => lab.server.requested.filter((name) => pattern.test(name)).length;
      lab.server.requested.length = 0;
      // Puppeteer goes on listing those of earlier pages, and lists none in Firefox.
      const earlier = lab.page.workers();
      const workers = () => lab.page.workers().filter((worker) => !earlier.includes(worker)).length;
      await visit('ten.html', `<script src="${lab.server.url}mpi-lab.js"></script>${embeds.join('')}
        <script>ready = 0; addEventListener('mpilab:ready', () => ready++)</script>`);
      for (const [index, element] of (await lab.page.$$('mpi-lab')).entries()) {
        const iframe = await element.waitForSelector('>>> iframe');
        await iframe.evaluate((iframe) => iframe.scrollIntoView());
        await lab.page.waitForFunction((count) => window.ready >= count, {}, index + 1);
        const frame = await iframe.contentFrame();
        await frame.waitForSelector('figure');
        await frame.locator('button.run').click();
        await waitForText(frame, '.status', /Finished/);
        assert.ok(count(/^index\.html/) <= index + 3, 'embeds far below wait');
      }
      assert.ok(workers() <= 15, `embeds out of sight keep their workers: ${workers()}`);
      assert.ok(count(/^app.*wasm/) <= 1 && count(/^runner.*wasm/) <= 1);
      assert.equal(count(/^clang/), 0);
    });
  });
}

describe('./x grade', () => {
  const grade = (...words) => spawnSync('node', ['tools/grade/main.mjs', ...words], { encoding: 'utf8', env: { ...process.env, MPILAB_CALLER: home } });

  test('it checks an exercise, and names the line of a fault in its solution', () => {
    put({ ...LESSON, 'tallest.solution.c': SOLUTION.replace('MPI_MAX, 0', 'MPI_MAX, 7') }, 'unsound');
    const ended = grade('unsound');
    assert.match(ended.stdout, /own solution.*tallest\.solution\.c:11/);
    assert.equal(ended.status, 1);
  });

  test('each submission gets its own row, whatever the others do', () => {
    put({ ...LESSON, 'lesson.md': DOCUMENT.replace('args =', 'seconds = 2\nargs =') }, 'quick');
    const draft = { id: 'a', origin: {}, title: 'Who is tallest?', savedMs: 1, work: { files: { 'tallest.c': SOLUTION } } };
    put({
      '=1+1;@x.c': LESSON['tallest.c'],
      'a endless.c': SOLUTION.replace('  MPI_Finalize', 'for (volatile int i = 0;; i = 1); MPI_Finalize'),
      'b crashes.c': SOLUTION.replace('argv[1]', 'argv[2]'),
      'c broken.c': 'int main( {',
      'd damaged.zip': 'PK',
      'e exported.json': JSON.stringify({ mpilab: 1, drafts: [draft], scores: {} }),
      'f partly.c': SOLUTION.replace('atoi(argv[1])', '3'),
      'g zipped.zip': zipped('homework', { 'answer.c': SOLUTION }),
      'Ζωή_12_assignsubmission_file/tallest (1).c': Buffer.from(`\ufeff${SOLUTION.replaceAll('\n', '\r\n')}`, 'utf16le'),
      '.DS_Store': '',
    }, 'submissions');
    const { stdout, status } = grade('quick', 'submissions');
    assert.deepEqual(stdout.split('\r\n').map((row) => row.split(',').slice(0, 3).join()), [
      '\ufeff"submission","score","result"',
      `"'=1+1;'@x.c",0,"failed"`,
      '"a endless.c",0,"failed"',
      '"b crashes.c",0,"failed"',
      '"c broken.c",0,"failed"',
      '"d damaged.zip",,"not marked"',
      '"e exported.json",100,"passed"',
      '"f partly.c",33,"failed"',
      '"g zipped.zip",100,"passed"',
      '"Ζωή_12_assignsubmission_file",100,"passed"',
      '',
    ]);
    assert.equal(status, 0);
  });
});
