// Sorts the files of a command line into programs. What they are and what they use, the lab's compiler and Python say.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { filesIn, setting } from '../build/cache.mjs';

const FINDER = path.join(import.meta.dirname, '../../assets/guest/python/mpilab_guest/start.py');
const C_SOURCE = /\.(c|cc|cp|cpp|cxx|c\+\+)$/i;

/** @typedef {(files: Record<string, Uint8Array>) => Promise<{ programs: string[], missing: string[] }>} Survey */

/** @param {string[]} places Absolute paths of files and folders. @param {Survey} survey @param {string} [main] That of the only file to start. */
export async function gatherPrograms(places, survey, main) {
  const absent = places.find((place) => !fs.existsSync(place));
  if (absent) throw new Error(`${absent} does not exist`);
  const isVisible = (/** @type {string} */ place, /** @type {string} */ file) => !/(^|\/)\./.test(path.relative(place, file));
  const given = [...new Set(places.flatMap((place) => filesIn(place).filter((file) => isVisible(place, file))))];
  if (!given.length) throw new Error(`${places[0]} has no files`);
  const imports = importsOf(given.filter((file) => file.endsWith('.py')));
  const imported = new Set(Object.values(imports).flat());
  const compiled = main ? [] : (await withIncludes(given.filter((file) => !file.endsWith('.py')), survey)).programs;
  const isStart = (/** @type {string} */ file) => (file.endsWith('.py') ? !imported.has(file) && path.basename(file) !== '__init__.py' : compiled.includes(file));
  const starts = main ? [main] : given.filter(isStart);
  const isKnown = starts.length > 0;
  // The lab says what is wrong with files that hold no program, or whose start is unclear.
  if (!starts.length) starts.push(given[0]);

  const others = given.filter((file) => !starts.includes(file));
  const isNear = (/** @type {string} */ start, /** @type {string} */ file) => file.startsWith(path.dirname(start) + path.sep);
  return Promise.all(starts.map(async (start) => {
    const belongs = (/** @type {string} */ file) => isNear(start, file) || !starts.some((other) => isNear(other, file));
    const isForeign = (/** @type {string} */ file) => (start.endsWith('.py') ? C_SOURCE : /\.py$/).test(file);
    const files = new Set([start, ...others.filter((file) => belongs(file) && !isForeign(file))]);
    for (const file of files) imports[file]?.forEach((next) => files.add(next));
    const { root, contents } = await withIncludes([...files], survey);
    return { source: start, files: contents, ...(isKnown && { main: path.relative(root, start) }) };
  }));
}

/**
 * Adds the headers that the compiler misses and that lie beside a file, where gcc would find them without being told.
 * @param {string[]} files @param {Survey} survey
 * @returns {Promise<{ root: string, contents: Record<string, Buffer>, programs: string[] }>}
 */
async function withIncludes(files, survey) {
  const root = files.length ? commonFolder(files) : '';
  const contents = Object.fromEntries(files.map((file) => [path.relative(root, file), fs.readFileSync(file)]));
  const { programs, missing } = files.some((file) => C_SOURCE.test(file)) ? await survey(contents) : { programs: [], missing: [] };
  const beside = new Set(missing.flatMap((name) => files.map((file) => path.join(path.dirname(file), name))));
  const found = [...beside].filter((file) => !files.includes(file) && fs.statSync(file, { throwIfNoEntry: false })?.isFile());
  return found.length ? withIncludes([...files, ...found], survey) : { root, contents, programs: programs.map((name) => path.join(root, name)) };
}

/** The files that each Python file imports, as Python's parser finds them. @param {string[]} files @returns {Record<string, string[]>} */
function importsOf(files) {
  if (!files.length) return {};
  const python = path.join(setting('MPILAB_PYTHON'), 'python3');
  return JSON.parse(execFileSync(python, ['-I', '-B', FINDER, '--imports', ...files], { encoding: 'utf8' }));
}

/** @param {string[]} files */
function commonFolder(files) {
  let folder = path.dirname(files[0]);
  while (files.some((file) => path.relative(folder, file).startsWith(`..${path.sep}`))) folder = path.dirname(folder);
  return folder;
}
