// How much memory a browser holds, for the tests and the benchmark.
import { execFileSync } from 'node:child_process';

/** Resident in the browser and all that it started. @param {import('./browser.mjs').Lab} lab */
export function residentMiB(lab) {
  const rows = execFileSync('ps', ['-Ao', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const processes = rows.map((row) => row.trim().split(/\s+/).map(Number));
  /** @param {number | undefined} root @returns {number} */
  const below = (root) => processes.reduce((sum, [pid, parent, rss]) => sum + (pid === root ? rss : parent === root ? below(pid) : 0), 0);
  return Math.round(below(lab.browser.process()?.pid) / 1024);
}
