// Builds and runs a request on a real MPI, which is the reference for the lab's results.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setting } from './build/cache.mjs';

/** @typedef {'MPICH' | 'OPENMPI'} Mpi */
/** @typedef {{ files: Record<string, string | Uint8Array>, main?: string, ranks: number, flags: string[], args: string[], stdin: string, threads?: number }} Request */

/** Open MPI refuses root, and more ranks than cores, unless it is told otherwise. A request may ask for more threads. */
export const ENVIRONMENT = {
  ...process.env,
  OMP_NUM_THREADS: '1',
  OMPI_ALLOW_RUN_AS_ROOT: '1',
  OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: '1',
  OMPI_MCA_rmaps_base_oversubscribe: '1',
  PRTE_MCA_rmaps_default_mapping_policy: ':oversubscribe',
};

/** Runs `work` in a new folder that holds these files.
 * @template T @param {Request['files']} files @param {(run: typeof command, folder: string) => T} work */
export function inFolder(files, work) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'mpilab-'));
  try {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      fs.writeFileSync(path.join(folder, name), content);
    }
    return work((words, options) => command(words, { cwd: folder, ...options }), folder);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** Returns the output, and throws if the command fails. @param {string[]} words @param {{ cwd?: string, input?: string }} [options] */
function command([program, ...args], options) {
  const ended = spawnSync(program, args, { env: ENVIRONMENT, encoding: 'utf8', timeout: 120_000, ...options });
  if (ended.status !== 0) throw new Error(`${[program, ...args].join(' ')} failed: ${ended.error ?? ended.stdout + ended.stderr}`);
  return ended.stdout;
}

/** Each rank's standard output, from MPICH, or for Python from Open MPI. @param {Request} request */
export const runNatively = ({ files, main, ranks, flags, args, stdin, threads }) =>
  inFolder(files, (run, folder) => {
    const mpi = main ? 'OPENMPI' : 'MPICH';
    const variables = flags.filter((flag) => flag.startsWith('OMP_'));
    if (!main) build(files, flags.filter((flag) => !variables.includes(flag)), run);
    const program = main ? [setting('OPENMPI_PYTHON'), main] : ['./program'];
    const apart = ['sh', '-c', 'exec "$@" >"rank-$PMI_RANK$OMPI_COMM_WORLD_RANK.stdout"', 'sh'];
    const team = ['env', ...variables, ...(threads ? [`OMP_NUM_THREADS=${threads}`] : [])];
    run([setting(`${mpi}_MPIRUN`), '-n', String(ranks), ...apart, ...team, ...program, ...args], stdin ? { input: stdin } : {});
    return Array.from({ length: ranks }, (_, rank) => ({ stdout: fs.readFileSync(`${folder}/rank-${rank}.stdout`, 'utf8') }));
  });

/** @param {Request['files']} files @param {string[]} flags @param {typeof command} run */
function build(files, flags, run) {
  const names = Object.keys(files);
  const isIncluded = (/** @type {string} */ name) => Object.values(files).some((text) => text.toString().includes(`#include "${name}"`));
  const sources = names.filter((name) => /\.c(pp)?$/.test(name) && !isIncluded(name));
  const compiler = (/** @type {string[]} */ inputs) => setting(inputs.some((file) => file.endsWith('.cpp')) ? 'MPICH_MPICXX' : 'MPICH_MPICC');
  const folders = names.map((name) => `-I${path.dirname(name)}`);
  for (const source of sources) {
    const standard = source.endsWith('.cpp') ? ['-std=gnu++20'] : ['-std=gnu17'];
    run([compiler([source]), ...standard, '-fopenmp', '-fpermissive', ...folders, ...flags, '-c', source, '-o', `${source}.o`]);
  }
  run([compiler(sources), '-fopenmp', ...sources.map((source) => `${source}.o`), '-lm', '-o', 'program']);
}
