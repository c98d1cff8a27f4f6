// Skips build steps whose inputs have not changed.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/** @typedef {(folder: string) => unknown} Step Fills an empty folder. */

/**
 * The folder that `step` makes from the inputs that `key` stands for. Each checkout keeps its latest.
 * @param {string} name @param {string} key @param {Step} step
 */
export async function cached(name, key, step) {
  const home = path.resolve('target/steps', name);
  if (!fs.existsSync(path.join(home, key))) fs.rmSync(home, { recursive: true, force: true });
  return make(path.join(home, key), step);
}

/**
 * Like `cached`, for slow steps on pinned inputs, which all checkouts share.
 * @param {string} name @param {string} key @param {Step} step
 */
export const cachedForAll = (name, key, step) => make(path.join(setting('MPILAB_CACHE'), 'steps', `${name}-${key}`), step);

/** The folder appears whole or not at all, so builds that race or are interrupted do no harm.
 * @param {string} folder @param {Step} step */
async function make(folder, step) {
  if (fs.existsSync(folder)) return folder;
  fs.mkdirSync(path.dirname(folder), { recursive: true });
  const scratch = fs.mkdtempSync(`${folder}.`);
  try {
    await step(scratch);
    if (!fs.existsSync(folder)) fs.renameSync(scratch, folder);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
  return folder;
}

/** @param {(string | Uint8Array)[]} parts */
export function hash(...parts) {
  const digest = createHash('sha256');
  for (const part of parts) digest.update(`${part.length}:`).update(part);
  return digest.digest('hex').slice(0, 16);
}

/** A hash of the names and contents of these files and folders. @param {string[]} places */
export const hashFiles = (...places) =>
  hash(...places.flatMap((place) => filesIn(place).flatMap((file) => [path.relative(place, file), fs.readFileSync(file)])));

/** Every file at or below a place, which need not exist. @param {string} place @returns {string[]} */
export function filesIn(place) {
  const found = fs.statSync(place, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found ? [place] : [];
  return fs.readdirSync(place).sort().flatMap((entry) => filesIn(path.join(place, entry)));
}

/** A variable that `tools/setup.sh` sets. @param {string} name */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: start this through ./x`);
  return value;
}

/** Runs a program with its output shown. @param {string} program @param {string[]} args @returns {Promise<void>} */
export const run = (program, ...args) =>
  new Promise((resolve, reject) => {
    spawn(program, args, { stdio: ['ignore', 'inherit', 'inherit'] })
      .on('error', reject)
      .on('exit', (code) => (code === 0 ? resolve() : reject(new Error(`${path.basename(program)} failed`))));
  });
