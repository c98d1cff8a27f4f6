// How long a student waits: after an edit, for another run, and on a first visit.
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { setting } from '../build/cache.mjs';
import { inFolder } from '../native.mjs';
import { serve } from '../server.mjs';
import { edited, inLab, median, medianOf, medianTime, onEachMpi } from './measure.mjs';

/** @typedef {import('./measure.mjs').Lab} Lab */
/** @typedef {import('./measure.mjs').Row} Row */

const WARM_UPS = 4;
const LINE_BYTES_PER_SECOND = 10e6 / 8;
const LINE_LATENCY_MS = 20;

/** @param {Lab} lab @returns {AsyncGenerator<Row>} */
export async function* editToResult(lab) {
  for (const [language, name, compiler] of [['C', 'small.c', 'MPICC'], ['C++', 'small.cpp', 'MPICXX']]) {
    const edit = async () => (await inLab(lab, { files: edited(name), ranks: 4 })).time;
    await medianOf(WARM_UPS, edit);
    const time = await medianOf(9, edit);
    const beside = onEachMpi((mpi) =>
      inFolder(edited(name), (run) =>
        medianTime(5, () => {
          run([setting(`${mpi}_${compiler}`), name, '-o', 'program']);
          run([setting(`${mpi}_MPIRUN`), '-n', '4', './program']);
        }),
      ),
    );
    yield { work: `Edit to result, ${language}, 4 ranks`, lab: time, beside, target: 0.5 };
  }
}

/** @param {Lab} lab @returns {AsyncGenerator<Row>} */
export async function* runAgain(lab) {
  const files = edited('small.c');
  const again = async () => (await inLab(lab, { files, ranks: 16 })).time;
  await medianOf(WARM_UPS, again);
  const time = await medianOf(15, again);
  const beside = onEachMpi((mpi) =>
    inFolder(files, (run) => {
      run([setting(`${mpi}_MPICC`), 'small.c', '-o', 'program']);
      return medianTime(3, () => run([setting(`${mpi}_MPIRUN`), '-n', '16', './program']));
    }),
  );
  yield { work: 'Run again, 16 ranks', lab: time, beside, target: 0.1 };
}

/** @param {Lab} lab @returns {AsyncGenerator<Row>} */
export async function* firstRun(lab) {
  const ownProgram = async () => (await inLab(lab, { files: edited('small.c'), ranks: 4 })).time;
  await ownProgram();
  const time = await medianOf(3, async () => {
    await lab.load();
    await lab.page.waitForSelector('figure');
    return ownProgram();
  });
  yield { work: "First run of one's own C program, compiler cached", lab: time, beside: { goal: 1500 }, target: 1 };
}

/** From a server that compresses, as hosts do. @param {Lab} lab @returns {AsyncGenerator<Row>} */
export async function* firstVisit(lab) {
  const packed = new Map(fs.readdirSync('dist').filter((name) => /\.(html|js|json|wasm)$/.test(name)).map((name) => [name, gzipSync(fs.readFileSync(`dist/${name}`))]));
  const types = new Map([['.html', 'text/html'], ['.json', 'application/json'], ['.js', 'text/javascript'], ['.wasm', 'application/wasm']]);
  const server = await serve({
    intercept(name, response) {
      if (packed.has(name)) response.writeHead(200, { 'Content-Type': types.get(path.extname(name)), 'Content-Encoding': 'gzip' }).end(packed.get(name));
      return packed.has(name);
    },
  });
  const size = (/** @type {string} */ name) => (packed.get(name) ?? gzipSync(fs.readFileSync(`dist/${name}`))).length;
  const [times, sizes] = [[], []].map(() => /** @type {number[]} */ ([]));
  while (times.length < 3) {
    const context = await lab.browser.createBrowserContext();
    const page = await context.newPage();
    await page.emulateNetworkConditions({ download: LINE_BYTES_PER_SECOND, upload: LINE_BYTES_PER_SECOND, latency: LINE_LATENCY_MS });
    server.requested.length = 0;
    await page.goto(server.url);
    const shown = await page.waitForFunction(() => document.querySelector('figure') && performance.now(), { polling: 'mutation' });
    const time = Number(await shown.jsonValue());
    await page.waitForSelector('.cm-content');
    // All counts but what the page demonstrably asked for after the picture.
    const starts = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name, startTime }) => ({ name, startTime })));
    const isLater = (/** @type {string} */ file) => (starts.find(({ name }) => name === server.url + file)?.startTime ?? 0) > time;
    const files = [...new Set(server.requested)].filter((name) => name && fs.existsSync(`dist/${name}`) && !isLater(name));
    times.push(time);
    sizes.push(files.reduce((sum, name) => sum + size(name), 0) / 1000);
    await context.close();
  }
  server.close();
  yield { work: 'First visit, up to the first picture, gzipped', lab: median(sizes), beside: { goal: 600 }, target: 1, unit: 'KB' };
  yield { work: 'The same, at 10 Mbit/s', lab: median(times), beside: { goal: 1000 }, target: 1 };
}
