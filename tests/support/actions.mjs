// Runs the programs in actions/, whose first argument says what they do.
import assert from 'node:assert/strict';
import fs from 'node:fs';

const read = (name) => fs.readFileSync(new URL(`actions/${name}`, import.meta.url), 'utf8');
export const SOURCE = read('main.c');
export const FILES = { C: { 'main.c': SOURCE }, 'C++': { 'main.cpp': SOURCE }, Python: { 'main.py': read('main.py') } };

export const request = (action, ranks, more) => ({ files: FILES.C, ranks, args: [action], ...more });
export const kinds = (report) => report.findings.map((finding) => finding.kind);
export const outputs = (report) => report.ranks.map((rank) => rank.stdout);
export const greetings = (ranks, more = '') => Array.from({ length: ranks }, (_, rank) => `rank ${rank}\n${more}`);

export async function assertWorks(lab, ranks, more, action = 'sum') {
  const report = await lab.run(request(action, ranks, more));
  assert.deepEqual([report.findings, report.status], [[], 'finished']);
  assert.deepEqual(outputs(report), greetings(ranks, `sum ${(ranks * (ranks - 1)) / 2}\n`));
  return report;
}

/** Presses Stop after `delayMs`, and gives the reports of all the requests. */
export const runAndStop = (lab, requests, delayMs) =>
  lab.page.evaluate((all, delay) => {
    setTimeout(() => window.mpilab.stop(), delay);
    return Promise.all(all.map((one) => window.mpilab.run(one))).then(JSON.stringify);
  }, requests, delayMs).then(JSON.parse);

/** "job" or "rank"; only in Chromium. */
export async function workersNamed(lab, name) {
  const workers = lab.page.workers().filter((worker) => worker.url().startsWith('blob:'));
  const names = await Promise.all(workers.map((worker) => worker.evaluate(() => self.name).catch(() => '')));
  return workers.filter((_, index) => names[index] === name);
}
