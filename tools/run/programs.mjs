// Sorts the files of a command line into programs.
import fs from 'node:fs';
import path from 'node:path';
import { filesIn } from '../build/cache.mjs';

const C_SOURCE = /\.(c|cc|cp|cpp|cxx|c\+\+)$/i;
const DEFINES_MAIN = /^[\w \t]*\bmain\s*\(/m;

/** @param {string[]} places Absolute paths of files and folders. */
export function gatherPrograms(places) {
  const absent = places.find((place) => !fs.existsSync(place));
  if (absent) throw new Error(`${absent} does not exist`);
  const isVisible = (/** @type {string} */ place, /** @type {string} */ file) => !/(^|\/)\./.test(path.relative(place, file));
  const given = [...new Set(places.flatMap((place) => filesIn(place).filter((file) => isVisible(place, file))))];
  if (!given.length) throw new Error(`${places[0]} has no files`);
  const used = new Set(given.flatMap(usedBy));
  const isStart = (/** @type {string} */ file) => file.endsWith('.py') || (C_SOURCE.test(file) && DEFINES_MAIN.test(textOf(file)));
  const starts = given.filter((file) => !used.has(file) && isStart(file));
  // The lab says what is wrong with files that hold no program.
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
    return { source: start, files: Object.fromEntries(contents), ...(start.endsWith('.py') && { main: path.relative(root, start) }) };
  });
}

/** The headers and modules beside a file that it names, which a compiler would find without being told. @param {string} file */
function usedBy(file) {
  const names = file.endsWith('.py')
    ? importedModules(textOf(file)).flatMap((module) => [`${module}.py`, `${module}/__init__.py`])
    : [...textOf(file).matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm)].map(([, name]) => name);
  const paths = names.map((name) => path.join(path.dirname(file), name));
  return paths.filter((used) => used !== file && fs.statSync(used, { throwIfNoEntry: false })?.isFile());
}

/** The paths that Python's import statements may mean: also each package on the way, and each name after `from`. @param {string} text */
function importedModules(text) {
  const statements = text.matchAll(/^[ \t]*(?:from +(\.*)([\w.]*) +)?import *(\([^)]*|[^\n#;]*)/gm);
  return [...statements].flatMap(([, dots = '', from = '', list]) =>
    list.split(',').flatMap((item) => {
      const parts = `${from}.${/[\w.]+/.exec(item)?.[0] ?? ''}`.split('.').filter(Boolean);
      return parts.map((_, last) => '../'.repeat(Math.max(0, dots.length - 1)) + parts.slice(0, last + 1).join('/'));
    }),
  );
}

/** Only ASCII matters here, so dropping the zero bytes lets UTF-16 pass too. @param {string} file */
const textOf = (file) => fs.readFileSync(file, 'latin1').replaceAll('\0', '');

/** @param {string[]} files */
function commonFolder(files) {
  let folder = path.dirname(files[0]);
  while (files.some((file) => path.relative(folder, file).startsWith(`..${path.sep}`))) folder = path.dirname(folder);
  return folder;
}
