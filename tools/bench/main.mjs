// `./x bench [PART...]`: the lab beside native MPI, as a Markdown table.
// RANKS=4,8 chooses the ranks of the collectives, and BROWSERS=firefox the browser.
import os from 'node:os';
import { openLab } from '../browser.mjs';
import { cluster, clusterModel } from './cluster.mjs';
import { compute, counting } from './compute.mjs';
import { drawing } from './drawing.mjs';
import { features } from './features.mjs';
import { marking } from './marking.mjs';
import { ratioOf } from './measure.mjs';
import { pthreads } from './pthreads.mjs';
import { python } from './python.mjs';
import { races } from './races.mjs';
import { collectives, pythonCollectives, roundTrip } from './speed.mjs';
import { teams } from './teams.mjs';
import { editToResult, firstRun, firstVisit, runAgain } from './turnaround.mjs';
import { variables } from './variables.mjs';

const PARTS = { edit: editToResult, python, again: runAgain, 'round-trip': roundTrip, collectives, mpi4py: pythonCollectives, compute, counting, threads: teams, pthreads, races, visit: firstVisit, 'first-run': firstRun, drawing, variables, features, cluster, 'cluster-model': clusterModel, marking };

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in PARTS));
if (unknown) {
  console.error(`x: the benchmark has no part "${unknown}"; it has ${Object.keys(PARTS).join(', ')}`);
  process.exit(2);
}

const lab = await openLab({ browser: process.env.BROWSERS === 'firefox' ? 'firefox' : 'chromium' });
try {
  await lab.page.waitForSelector('figure');
  console.log(`${await lab.browser.version()}; ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}; load ${os.loadavg()[0].toFixed(1)}.`);
  console.log('Medians. The ratio is to the least figure beside the lab; an MPI without one did not get that far in time.\n');
  console.log('| Work | Lab | Beside | Ratio | Target | |\n|---|---|---|---|---|---|');
  for (const [name, rows] of Object.entries(PARTS)) {
    if (!asked.length || asked.includes(name)) for await (const row of rows(lab)) console.log(typeof row === 'string' ? row : format(row));
  }
} finally {
  await lab.close();
}

/** @param {import('./measure.mjs').Row} row */
function format(row) {
  const round = (/** @type {number} */ value) => Number(value.toPrecision(3)).toLocaleString('en', { maximumSignificantDigits: 3 });
  const figure = (/** @type {number | undefined} */ value) => {
    if (value === undefined) return '–';
    return row.unit ? `${round(value)} ${row.unit}` : value < 1 ? `${round(value * 1000)} µs` : `${round(value)} ms`;
  };
  const [ratio, target] = [ratioOf(row), row.target ?? Infinity];
  const beside = Object.entries(row.beside ?? {}).map(([name, value]) => `${name} ${figure(value)}`);
  const verdict = ratio > 0 && ratio <= target ? 'met' : 'missed';
  return `| ${[row.work, figure(row.lab), beside.join(', '), `${ratio.toFixed(2)}×`, `≤ ${target}×`, verdict].join(' | ')} |`;
}
