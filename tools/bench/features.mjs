// The rest of MPI and of the C library, at a usual size and at ten times that. FEATURES=halo,waitany narrows it.
import { setting } from '../build/cache.mjs';
import { inFolder } from '../native.mjs';
import { edited, inLab, printedNatively } from './measure.mjs';

/** The function in `features.c`, its usual size, and what that counts. @type {[string, number, string][]} */
const FEATURES = [
  ['columns', 1000, 'rows in a column, 100 nonblocking exchanges'],
  ['structs', 2000, 'structs, 100 messages'],
  ['indexed', 10_000, 'doubles under an indexed type, 100 messages'],
  ['halo', 2000, 'Irecv + Isend + Waitall'],
  ['waitall', 20_000, 'requests, Waitall'],
  ['waitany', 2000, 'requests, Waitany for each'],
  ['testsome', 2000, 'requests, Testsome'],
  ['wildcards', 5000, 'wildcard receives'],
  ['reductions', 5000, 'Allreduce'],
  ['printing', 10_000, 'printf'],
  ['text_file', 20_000, 'fprintf + fscanf'],
  ['binary_file', 100_000, 'fwrite + fread'],
  ['file_records', 2000, 'File_write_at + File_read_at'],
  ['file_view', 100_000, 'doubles through a striped file view'],
  ['puts_in_fence', 5000, 'Put between two fences'],
  ['counter', 1000, 'Win_lock + Fetch_and_op + Win_unlock'],
];
/** How much longer ten times the size may take. Caches and trees cost a little more than in proportion. */
const MOST_GROWTH = 15;

const files = edited('features.c');
const round = (/** @type {number} */ value) => value.toLocaleString('en', { maximumSignificantDigits: value < 10 ? 2 : 3 });

/** The lines of a table of its own. @param {import('./measure.mjs').Lab} lab @returns {AsyncGenerator<string>} */
export async function* features(lab) {
  const chosen = FEATURES.filter(([name]) => process.env.FEATURES?.split(',').includes(name) ?? true);
  const native = inFolder(files, (run, folder) => {
    run([setting('MPICH_MPICC'), '-O2', 'features.c', '-o', 'program']);
    const time = (/** @type {string[]} */ args) => Number(/took (\S+) ms/.exec(printedNatively('MPICH', folder, 2, args))?.[1]);
    return chosen.map(([name, size]) => [size, 10 * size].map((count) => time([name, String(count)])));
  });
  yield '\nMilliseconds on 2 ranks, at the usual size and at ten times that, and the growth. The lab\'s include its checker and report.\n';
  yield '| Work | MPICH | Fast mode | Check mode | Growth |\n|---|---|---|---|---|';
  for (const [index, [name, size, work]] of chosen.entries()) {
    const inModes = [await timesInLab(lab, 'fast', name, size), await timesInLab(lab, 'check', name, size)];
    const cells = [native[index], ...inModes].map(([usual, large]) => `${round(usual)}, ${round(large)} (${round(large / usual)}×)`);
    // Each Waitany must look through its whole array, so there the work itself grows faster.
    const allowed = Math.max(MOST_GROWTH, native[index][1] / native[index][0]);
    const verdict = inModes.every(([usual, large]) => large <= allowed * usual) ? 'met' : 'missed';
    yield `| ${[`${size.toLocaleString('en')} ${work}`, ...cells, verdict].join(' | ')} |`;
  }
}

/** The first run compiles, and warms the runtime. @param {import('./measure.mjs').Lab} lab @param {string} mode @param {string} name @param {number} size */
async function timesInLab(lab, mode, name, size) {
  const time = async (/** @type {number} */ count) => (await inLab(lab, { files, ranks: 2, args: [name, String(count)], mode })).time;
  await time(size);
  return [await time(size), await time(10 * size)];
}
