// How fast a program runs once it has started, by its own clock.
import { setting } from '../build/cache.mjs';
import { inFolder } from '../native.mjs';
import { edited, geometricMean, inLab, onEachMpi, printedNatively, ratioOf } from './measure.mjs';

/** @typedef {import('./measure.mjs').Lab} Lab */
/** @typedef {import('./measure.mjs').Row} Row */
/** @typedef {[operation: string, doubles: number]} Work */

const RANKS = process.env.RANKS?.split(',').map(Number) ?? [4, 8, 16, 32];
/** @type {Work[]} */
const COLLECTIVES = [['Barrier', 0], ...[1, 1000, 100_000].flatMap((doubles) => ['Allreduce', 'Scatter+Reduce'].map((name) => /** @type {Work} */ ([name, doubles])))];

const files = edited('communication.c');
const numbers = (/** @type {string} */ printed) => printed.match(/^[\d.]+$/gm)?.map(Number) ?? [];

/** @param {Lab} lab @param {number} ranks @param {Work[]} works @param {string} transport */
async function timesInLab(lab, ranks, works, transport, program = files) {
  return numbers((await inLab(lab, { files: program, ranks, args: works.flat().map(String), mode: 'fast', transport })).printed);
}

/** By work, each MPI's time; none where it ran out of patience. @param {number} ranks @param {Work[]} works */
function nativeTimes(ranks, works) {
  const times = onEachMpi((mpi) =>
    inFolder(files, (run, folder) => {
      run([setting(`${mpi}_MPICC`), '-O2', 'communication.c', '-o', 'program']);
      return numbers(printedNatively(mpi, folder, ranks, works.flat().map(String)));
    }),
  );
  return works.map((_, index) => Object.fromEntries(Object.entries(times).map(([name, all]) => [name, all[index]])));
}

/** @param {Lab} lab @returns {AsyncGenerator<Row>} */
export async function* roundTrip(lab) {
  /** @type {Work[]} */
  const works = [['round-trip', 1], ['round-trip', 131_072]];
  // Taking turns, because the time from core to core changes whenever a virtual machine's cores are moved.
  const turns = [];
  while (turns.length < 5) turns.push({ times: await timesInLab(lab, 2, works, 'shared-memory'), beside: nativeTimes(2, works) });
  for (const [index, [size, target]] of /** @type {const} */ ([['8 B', 4], ['1 MiB', 2]]).entries()) {
    const rows = turns.map(({ times, beside }) => ({ work: `Round trip, ${size}`, lab: times[index], beside: beside[index], target }));
    yield rows.toSorted((left, right) => ratioOf(left) - ratioOf(right))[2];
  }
}

/** @param {Lab} lab @returns {AsyncGenerator<Row>} */
export async function* collectives(lab) {
  const [overShared, overMessages] = [[], []].map(() => /** @type {Row[]} */ ([]));
  for (const ranks of RANKS) {
    const shared = await timesInLab(lab, ranks, COLLECTIVES, 'shared-memory');
    const posted = await timesInLab(lab, ranks, COLLECTIVES, 'post-message');
    for (const [index, beside] of nativeTimes(ranks, COLLECTIVES).entries()) {
      const [name, doubles] = COLLECTIVES[index];
      const work = `${name}, ${ranks} ranks${doubles ? `, ${doubles.toLocaleString('en')} × double` : ''}`;
      overShared.push({ work, lab: shared[index], beside, target: 1.5 });
      overMessages.push({ work: `${work}, postMessage`, lab: posted[index], beside: { 'shared memory': shared[index] }, target: 4 });
    }
    yield* overShared.slice(-COLLECTIVES.length);
  }
  yield { work: 'Collectives, geometric mean', ratio: geometricMean(overShared.map(ratioOf)), target: 0.5 };
  yield* overMessages;
  yield { work: 'Collectives over postMessage, geometric mean', ratio: geometricMean(overMessages.map(ratioOf)), target: 4 };
}

/** @param {Lab} lab @returns {AsyncGenerator<Row>} */
export async function* pythonCollectives(lab) {
  const [program, ratios] = [edited('communication.py'), /** @type {number[]} */ ([])];
  // For some seconds after Python loads, the browser's optimiser takes a core.
  await timesInLab(lab, RANKS[0], COLLECTIVES, 'shared-memory', program);
  for (const ranks of RANKS) {
    const times = await timesInLab(lab, ranks, COLLECTIVES, 'shared-memory', program);
    const command = [setting('OPENMPI_MPIRUN'), '-n', String(ranks), setting('OPENMPI_PYTHON'), 'communication.py'];
    const native = numbers(inFolder(program, (run) => run([...command, ...COLLECTIVES.flat().map(String)])));
    ratios.push(...times.map((time, index) => time / native[index]));
  }
  yield { work: 'Collectives from mpi4py, geometric mean', ratio: geometricMean(ratios), target: 0.5 };
  yield { work: 'Collectives from mpi4py, the worst', ratio: Math.max(...ratios), target: 1.5 };
}
