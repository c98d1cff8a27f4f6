// Sorts the files of a command line into programs.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { filesIn, setting } from '../build/cache.mjs';

const FINDER = path.join(import.meta.dirname, '../../assets/guest/python/mpilab_guest/start.py');
const C_SOURCE = /\.(c|cc|cp|cpp|cxx|c\+\+)$/i;
const DEFINES_MAIN = /^[\w \t]*\bmain\s*\(/m;

/** @param {string[]} places Absolute paths of files and folders. @param {string} [main] That of the only file to start. */
export function gatherPrograms(places, main) {
  const absent = places.find((place) => !fs.existsSync(place));
  if (absent) throw new Error(`${absent} does not exist`);
  const isVisible = (/** @type {string} */ place, /** @type {string} */ file) => !/(^|\/)\./.test(path.relative(place, file));
  const given = [...new Set(places.flatMap((place) => filesIn(place).filter((file) => isVisible(place, file))))];
  if (!given.length) throw new Error(`${places[0]} has no files`);
  const imports = importsOf(given.filter((file) => file.endsWith('.py')));
  const usedBy = (/** @type {string} */ file) => imports[file] ?? includedBy(file);
  const used = new Set(given.flatMap(usedBy));
  const isStart = (/** @type {string} */ file) => (file.endsWith('.py') && path.basename(file) !== '__init__.py') || (C_SOURCE.test(file) && DEFINES_MAIN.test(textOf(file)));
  const starts = main ? [main] : given.filter((file) => !used.has(file) && isStart(file));
  const isKnown = starts.length > 0;
  // The lab says what is wrong with files that hold no program, or whose start is unclear.
  if (!starts.length) starts.push(given[0]);

  const others = given.filter((file) => !starts.includes(file));
  const isNear = (/** @type {string} */ start, /** @type {string} */ file) => file.startsWith(path.dirname(start) + path.sep);
  return starts.map((start) => {
    const belongs = (/** @type {string} */ file) => isNear(start, file) || !starts.some((other) => isNear(other, file));
    const isForeign = (/** @type {string} */ file) => (start.endsWith('.py') ? C_SOURCE : /\.py$/).test(file);
    const files = new Set([start, ...others.filter((file) => belongs(file) && !isForeign(file))]);
    for (const file of files) usedBy(file).forEach((next) => files.add(next));
    const root = commonFolder([...files]);
    const contents = [...files].map((file) => /** @type {const} */ ([path.relative(root, file), fs.readFileSync(file)]));
    return { source: start, files: Object.fromEntries(contents), ...(isKnown && start.endsWith('.py') && { main: path.relative(root, start) }) };
  });
}

/** The headers beside a file that it names, which a compiler would find without being told. @param {string} file */
function includedBy(file) {
  const names = [...textOf(file).matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm)].map(([, name]) => name);
  const paths = names.map((name) => path.join(path.dirname(file), name));
  return paths.filter((used) => used !== file && fs.statSync(used, { throwIfNoEntry: false })?.isFile());
}

/** The files that each Python file imports, as Python's parser finds them. @param {string[]} files @returns {Record<string, string[]>} */
function importsOf(files) {
  if (!files.length) return {};
  const python = path.join(setting('MPILAB_PYTHON'), 'python3');
  return JSON.parse(execFileSync(python, ['-I', '-B', FINDER, '--imports', ...files], { encoding: 'utf8' }));
}

/** Only ASCII matters here, so dropping the zero bytes lets UTF-16 pass too. @param {string} file */
const textOf = (file) => fs.readFileSync(file, 'latin1').replaceAll('\0', '');

/** @param {string[]} files */
function commonFolder(files) {
  let folder = path.dirname(files[0]);
  while (files.some((file) => path.relative(folder, file).startsWith(`..${path.sep}`))) folder = path.dirname(folder);
  return folder;
}
