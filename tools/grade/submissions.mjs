// Hands a class's files to the page. The lab itself sorts them by student, opens zips and picks the programs.
import fs from 'node:fs';
import path from 'node:path';

/** @typedef {{ name: string, place?: string }} Listed A file, or without a place a folder. */
/** @typedef {(submission: string, score: number | undefined, record: number[]) => void} OnRow */

/** @param {string} place A folder or a zip. @returns {Listed[]} */
export function filesOfClass(place) {
  const found = fs.statSync(place, { throwIfNoEntry: false });
  if (found?.isFile() && /\.zip$/i.test(place)) return [{ name: path.basename(place), place }];
  if (!found?.isDirectory()) throw new Error(`${place} is not a folder or a zip: put the submissions in one`);
  return filesIn(place, 'class/');
}

/** A symbolic link counts as an empty folder, since it could name the solution or another student's file.
 * @param {string} folder @param {string} prefix @returns {Listed[]} */
function filesIn(folder, prefix) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const [name, place] = [prefix + entry.name, path.join(folder, entry.name)];
    if (entry.name.startsWith('.')) return [];
    return entry.isFile() ? [{ name, place }] : [{ name: `${name}/` }, ...(entry.isDirectory() ? filesIn(place, `${name}/`) : [])];
  });
}

/**
 * `mpilab.markClass`. The page reads each file from the disk when its turn comes.
 * @param {import('../browser.mjs').Lab} lab @param {object} lesson @param {Listed[]} files
 * @param {{ onRow: OnRow, earlier?: number[][], maximum?: number }} options
 * @returns {Promise<Record<string, Buffer>>} The downloads, by name.
 */
export async function markClass({ page }, lesson, files, { onRow, earlier = [], maximum }) {
  const input = await page.evaluateHandle(() => Object.assign(document.createElement('input'), { type: 'file', multiple: true }));
  const places = files.flatMap(({ place }) => place ?? []);
  if (places.length) await input.uploadFile(...places);
  /** @type {Record<string, number[]>} */
  const downloads = await new Promise((resolve, reject) => {
    page.once('error', reject);
    const end = (/** @type {string | null} */ fault, /** @type {Record<string, number[]>} */ made) =>
      fault === null ? resolve(made) : reject(Object.assign(new Error(fault), { isRefusal: true }));
    // A class may take longer than Puppeteer waits for an answer, so the page calls back.
    Promise.all([page.exposeFunction('onRow', onRow), page.exposeFunction('onEnd', end)])
      .then(() => page.evaluate(startInPage, input, lesson, files, earlier, maximum))
      .catch(reject);
  });
  await Promise.all(['onRow', 'onEnd'].map((name) => page.removeExposedFunction(name)));
  return Object.fromEntries(Object.entries(downloads).map(([name, bytes]) => [name, Buffer.from(bytes)]));
}

/** @param {HTMLInputElement} input @param {object} lesson @param {Listed[]} files @param {number[][]} earlier @param {number} [maximum] */
function startInPage(input, lesson, files, earlier, maximum) {
  const [chosen, { mpilab, onRow, onEnd }] = [[...(input.files ?? [])], /** @type {any} */ (window)];
  const pairs = files.map(({ name, place }) => [name, place ? chosen.shift() : new Blob()]);
  /** @type {OnRow} */
  const tell = (submission, score, record) => onRow(submission, score, [...record]);
  mpilab.markClass(lesson, pairs, { earlier, maximum, onRow: tell }).then(
    (/** @type {object} */ made) => onEnd(null, Object.fromEntries(Object.entries(made).map(([name, bytes]) => [name, [...bytes]]))),
    (/** @type {Error} */ error) => onEnd(error.message),
  );
}
