// What all rows of the benchmark measure with. Times are in milliseconds.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { setting } from '../build/cache.mjs';
import { ENVIRONMENT } from '../native.mjs';

/** @typedef {import('../browser.mjs').Lab} Lab */
/** @typedef {import('../native.mjs').Mpi} Mpi */
/**
 * @typedef {object} Row
 * @property {string} work
 * @property {number} [lab]
 * @property {Record<string, number | undefined>} [beside] What it is held against, by name. The least counts.
 * @property {number} [ratio] For a row that sums up others.
 * @property {number} [target] The highest ratio that meets the goal.
 * @property {string} [unit] If it is not a time.
 */

/** @type {Record<string, Mpi>} */
const MPIS = { MPICH: 'MPICH', 'Open MPI': 'OPENMPI' };
const NATIVE_PATIENCE_S = 15;

/** @param {number[]} values */
export const median = (values) => values.toSorted((left, right) => left - right)[values.length >> 1];

/** @param {number[]} values */
export const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** @param {Row} row */
export const ratioOf = ({ ratio, lab = NaN, beside = {} }) => ratio ?? lab / Math.min(...Object.values(beside).map((time) => time ?? Infinity));

let edits = 0;

/** A program of `programs/`, with an edit that no cache has seen. @param {string} name */
export const edited = (name) => ({ [name]: fs.readFileSync(new URL(`programs/${name}`, import.meta.url), 'utf8').replaceAll('EDIT', String(++edits)) });

/** @param {number} count @param {() => Promise<number>} measure */
export async function medianOf(count, measure) {
  const times = [];
  while (times.length < count) times.push(await measure());
  return median(times);
}

/** The same for a native MPI, which runs while nothing else does. @param {number} count @param {() => unknown} work */
export function medianTime(count, work) {
  const once = () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  };
  return median(Array.from({ length: count }, once));
}

/** @template T @param {(mpi: Mpi) => T} measure */
export const onEachMpi = (measure) => Object.fromEntries(Object.entries(MPIS).map(([name, mpi]) => [name, measure(mpi)]));

/** The time of `mpilab.run` as the page sees it, and rank 0's output.
 * @param {Lab} lab @param {import('../browser.mjs').Request} request */
export async function inLab(lab, request) {
  const { time, status, findings, printed } = await lab.page.evaluate(async (sent) => {
    const start = performance.now();
    const report = await Reflect.get(window, 'mpilab').run(sent);
    return { time: performance.now() - start, status: report.status, findings: report.findings, printed: String(report.ranks[0].stdout) };
  }, request);
  if (status !== 'finished') throw new Error(`the lab's run failed: ${JSON.stringify(findings)}`);
  return { time, printed };
}

/** What a program that was built in `folder` has printed when it ends, or when patience does.
 * @param {Mpi} mpi @param {string} folder @param {number} ranks @param {string[]} args */
export function printedNatively(mpi, folder, ranks, args) {
  const words = ['-n', String(ranks), './program', ...args];
  const options = { cwd: folder, env: ENVIRONMENT, timeout: NATIVE_PATIENCE_S * 1000, maxBuffer: Infinity };
  const ended = spawnSync(setting(`${mpi}_MPIRUN`), words, { ...options, encoding: 'utf8' });
  if (ended.status !== 0 && !ended.error) throw new Error(`${mpi} failed: ${ended.stderr}`);
  return ended.stdout;
}
