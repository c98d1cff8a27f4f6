// Finds and reads what students handed in. The lab itself opens zips and picks the program.
import fs from 'node:fs';
import path from 'node:path';

/** `limits::LESSON`, which the lab checks again on what a zip holds. */
const MOST_BYTES = 8 << 20;

/** @param {string} name */
const isHidden = (name) => name.startsWith('.') || ['__MACOSX', 'Thumbs.db', 'desktop.ini'].includes(name);

/** @param {string} folder */
export function submissionsIn(folder) {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`${folder} is not a folder: put the submissions in one, or unpack the course site's zip`);
  }
  const names = fs.readdirSync(folder).filter((name) => !isHidden(name)).sort();
  if (!names.length) throw new Error(`${folder} is empty`);
  return names.map((name) => ({ name, place: path.join(folder, name) }));
}

/** In the form that `mpilab.mark` takes. @param {string} place */
export function readSubmission(place) {
  const files = filesAt(place);
  const size = files.reduce((total, file) => total + fs.statSync(file).size, 0);
  if (size > MOST_BYTES) throw new Error(`The submission is larger than ${MOST_BYTES >> 20} MiB.`);
  const entry = (/** @type {string} */ file) => [path.relative(path.dirname(place), file), { base64: fs.readFileSync(file, 'base64') }];
  return Object.fromEntries(files.map(entry));
}

/** A symbolic link is left out, since it could name the solution or another student's file. @param {string} place @returns {string[]} */
function filesAt(place) {
  const found = fs.lstatSync(place);
  if (!found.isDirectory()) return found.isFile() ? [place] : [];
  return fs.readdirSync(place).filter((name) => !isHidden(name)).flatMap((name) => filesAt(path.join(place, name)));
}
