// What goes wrong around a student: each fault gets a message and a way on, and costs no draft.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { beforeEach, describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { Student } from '../../tools/student.mjs';
import { assertAccessible, download, drop, waitForText } from '../support/classroom.mjs';
import { useLab } from '../support/lab.mjs';

const program = (body) => `#include <mpi.h>
#include <stdio.h>
#include <unistd.h>
int main(void) {
  int word = 7;
  MPI_Init(0, 0);
  ${body}
  MPI_Bcast(&word, 1, MPI_INT, 0, MPI_COMM_WORLD);
  puts("done");
  MPI_Finalize();
}
`;

const ANSWERS = {
  cut: (bytes, response) => response.writeHead(200, { 'Content-Length': bytes.length }).write(bytes.subarray(0, 99), () => response.destroy()),
  damaged: (bytes, response) => response.end(bytes.subarray(0, 99)),
  gone: (_, response) => response.writeHead(404).end(),
};

/** A host that lets browsers keep its files for good, also those that it has spoilt. */
function host() {
  const site = {
    spoil: (pattern, answer) => Object.assign(site, { pattern, answer }),
    mend: () => site.spoil(undefined),
    intercept(name, response) {
      const isSpoilt = site.pattern?.test(name);
      if (/-[0-9a-f]{8}/.test(name) && !(isSpoilt && site.answer === ANSWERS.gone)) response.setHeader('Cache-Control', 'max-age=31536000, immutable');
      if (!isSpoilt) return false;
      response.setHeader('Content-Type', name.endsWith('.wasm') ? 'application/wasm' : 'text/javascript');
      site.answer(fs.readFileSync(`dist/${name}`), response);
      return true;
    },
  };
  return site;
}

describe('a download that fails', () => {
  const site = host();
  const lab = useLab({ intercept: site.intercept, serviceWorker: true, query: '?lesson=own' });
  let student;
  /** With empty caches, apart from the compiler's. */
  const visit = async (query) => {
    await lab.page.evaluate(async () => Promise.all((await caches.keys()).filter((name) => name.includes('release')).map((name) => caches.delete(name))));
    await (await lab.page.createCDPSession()).send('Network.clearBrowserCache');
    await lab.page.goto(lab.server.url + query);
  };
  const untilKept = (name) =>
    lab.page.waitForFunction((name) => caches.match(JSON.parse(document.getElementById('assets').textContent)[name]), { polling: 50 }, name);
  beforeEach(() => {
    student = new Student(lab.page);
    site.mend();
  });

  test('of the page itself is named, and Reload finds the draft', async () => {
    await student.paste('// my draft');
    for (const [pattern, answer] of [[/^app-.*wasm$/, 'cut'], [/^app-.*wasm$/, 'damaged'], [/^app-.*js$/, 'damaged'], [/^page-/, 'damaged'], [/^page-/, 'gone']]) {
      site.spoil(pattern, ANSWERS[answer]);
      await visit('?lesson=own');
      // A module that starts without its glue clears the first message, and then fails in turn.
      await setTimeout(500);
      await waitForText(lab.page, '.failure', /could not be loaded/);
      site.mend();
      await Promise.all([lab.page.waitForNavigation(), lab.page.$eval('.failure button', (button) => button.click())]);
      await waitForText(lab.page, '.cm-content', /my draft/);
    }
  });

  test('of the editor leaves a plain field that works', async () => {
    site.spoil(/^editor-/, ANSWERS.cut);
    await visit('?lesson=scatter');
    await waitForText(lab.page, '.alert', /could not be fetched/);
    await student.stopMotion();
    await assertAccessible(lab.page);
    await student.fill('.plain-editor', '// typed');
    site.mend();
    await lab.load('?lesson=scatter');
    await waitForText(lab.page, '.cm-content', /^\/\/ typed$/);
  });

  test('or is slow: the editor takes over the text and the cursor', async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    site.spoil(/^editor-/, (bytes, response) => held.then(() => response.end(bytes)));
    await visit('?lesson=reduce');
    await lab.page.waitForSelector('figure .cell');
    assert.match(await lab.page.$eval('.plain-editor', (field) => field.value), /MPI_Reduce/);
    await student.fill('.plain-editor', 'one three');
    for (let left = 'three'.length; left; left--) await lab.page.keyboard.press('ArrowLeft');
    release();
    await lab.page.waitForSelector('.cm-content:focus');
    await lab.page.keyboard.type('two ');
    assert.equal(await student.text('.cm-content'), 'one two three');
  });

  test('of the module for zips is named, and the next click works', async () => {
    for (const [pattern, answer, message] of [[/^formats-.*wasm$/, 'gone', /has been updated/], [/^formats-.*js$/, 'cut', /could not be fetched/]]) {
      site.spoil(pattern, ANSWERS[answer]);
      await visit('?lesson=maxloc');
      await student.press('Run on a cluster');
      await waitForText(lab.page, '.alert', message);
      site.mend();
      assert.equal((await download(lab.page, () => student.press('Run on a cluster'))).toString('latin1', 0, 2), 'PK');
    }
  });

  test('because a new release has replaced the compiler asks for a reload', async () => {
    site.spoil(/^compiler/, ANSWERS.gone);
    await visit('?lesson=own');
    await student.paste(program(''));
    await student.run();
    assert.match(await student.text('.finding'), /updated while this page was open/);
  });

  for (const name of ['runner.wasm', 'worker.js', 'compiler.wasm']) {
    test(`of ${name} does not stay in the caches`, async () => {
      const request = { files: { 'main.c': program('') }, ranks: 2 };
      site.spoil(new RegExp(`^${name.replace('.', '-\\w+\\.')}$`), ANSWERS.damaged);
      await visit('?lesson=own');
      await lab.page.waitForSelector('.cm-content');
      assert.equal((await lab.run(request)).findings[0].severity, 'error');
      if (name !== 'compiler.wasm') await untilKept(name);
      site.mend();
      // The first retry may still meet the damaged copy.
      await lab.run(request);
      assert.equal((await lab.run(request)).ranks[1].stdout, 'done\n');
    });
  }
});

for (const isolated of [true, false]) {
  describe(`a hidden tab, ${isolated ? 'with' : 'without'} shared memory`, () => {
    const lab = useLab({ isolated, throttled: true, query: '?lesson=own&ranks=2' });

    test('compiles, runs and draws', async () => {
      const student = new Student(lab.page);
      await student.paste(program('for (int i = 0; i < 100; i++) { usleep(1000); MPI_Barrier(MPI_COMM_WORLD); }'));
      const other = await lab.browser.newPage();
      await lab.page.waitForFunction('document.hidden', { polling: 50 });
      await lab.page.$eval('button.run', (button) => button.click());
      await waitForText(lab.page, '.status', /Finished/);
      await waitForText(lab.page, '.stage figure', /MPI_Bcast/);
      await other.close();
    });

    test('that the browser freezes does not use up the time limit', async () => {
      const request = { files: { 'main.c': program('for (int i = 0; i < 100; i++) usleep(10000);') }, ranks: 2, timeLimitMs: 4500 };
      const session = await lab.page.createCDPSession();
      await lab.run(request);
      const running = lab.run(request);
      await setTimeout(300);
      await session.send('Page.setWebLifecycleState', { state: 'frozen' });
      await setTimeout(5000);
      await session.send('Page.setWebLifecycleState', { state: 'active' });
      assert.equal((await running).status, 'finished');
    });
  });
}

describe('an exercise', () => {
  const site = host();
  const lab = useLab({ intercept: site.intercept, query: '?lesson=fix-ring' });

  test('gets no score if the compiler does not arrive', async () => {
    site.spoil(/^sysroot-lab-/, ANSWERS.cut);
    await new Student(lab.page).press('Check answer');
    await waitForText(lab.page, '.verdict.unmarked', /broke off/);
  });
});

describe('a data file of 250 MiB', () => {
  const lab = useLab({ query: '?lesson=own' });

  test('is too much for a link, and leaves the page working', async () => {
    const student = new Student(lab.page);
    await drop(lab.page, { 'large.bin': 250 << 20 });
    await waitForText(lab.page, '.source .placeholder', /large.bin holds/);
    await student.press('Share');
    await waitForText(lab.page, 'dialog', /too much for a link/);
  });
});

describe('an impatient student', () => {
  const lab = useLab({ query: '?lesson=own&ranks=1' });

  test('presses Ctrl+Enter again, which does not restart the download', async () => {
    const student = new Student(lab.page);
    await student.paste(program(''));
    await student.withControl('Enter');
    await waitForText(lab.page, '.status', /MB/);
    await student.withControl('Enter');
    await waitForText(lab.page, '.status', /Finished/);
    const pieces = lab.server.requested.filter((name) => name.startsWith('clang-'));
    assert.deepEqual(pieces, [...new Set(pieces)]);
  });

  test('double-clicks Run, which does not press Stop', async () => {
    const student = new Student(lab.page);
    await student.paste(program('usleep(400000);'));
    await lab.page.click('button.run', { count: 2, delay: 50 });
    await student.settle();
    assert.match(await student.text('.status'), /Finished/);
  });

  test('finds the program compiled after a pause in typing', async () => {
    await new Student(lab.page).paste(program('puts("typed");'));
    await setTimeout(1500);
    const orders = await lab.page.evaluate(async (source) => {
      let orders = 0;
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message, ...rest) {
        if (new TextDecoder().decode(message instanceof Uint8Array ? message : undefined).includes('sysroot')) orders++;
        postMessage.call(this, message, ...rest);
      };
      await window.mpilab.run({ files: { 'main.c': source }, ranks: 1 });
      const typed = orders;
      await window.mpilab.run({ files: { 'main.c': `${source}// unseen` }, ranks: 1 });
      return [typed, orders];
    }, program('puts("typed");'));
    assert.deepEqual(orders, [0, 1]);
  });
});
