// `./x grade`: marks a class's submissions through the lab in a headless browser.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { openLab } from '../browser.mjs';
import { csvLine } from './csv.mjs';
import { readSubmission, submissionsIn } from './submissions.mjs';

const USAGE = `usage: ./x grade EXERCISE FOLDER > marks.csv
       ./x grade EXERCISE

EXERCISE is the name of a built-in exercise, or your own: its folder, its Markdown file or a zip.
Each file or folder in FOLDER is one student's submission: sources, a zip of them, or exported work.
Without FOLDER, it checks that the exercise's solutions pass and its starters fail.`;

/** Where the page finds the teacher's folder. */
const MOUNT = 'exercise/';

/** @typedef {{ passed: boolean, score: number | null, message: string }} Verdict */

try {
  await main();
} catch (error) {
  console.error(`x grade: ${reasonOf(error)}`);
  process.exitCode = 2;
}

async function main() {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { help: { type: 'boolean', short: 'h' } } });
  if (values.help) return console.log(USAGE);
  if (![1, 2].includes(positionals.length)) throw new Error(`name an exercise and a folder\n\n${USAGE}`);
  const [place, folder] = positionals.map((name) => path.resolve(process.env.MPILAB_CALLER ?? '.', name));
  const submissions = folder === undefined ? undefined : submissionsIn(folder);
  // The folder of submissions may well be named after the built-in exercise.
  const { lesson, intercept } = findExercise(positionals[0], place === folder ? '' : place);
  const open = () => openLab({ query: '?lesson=own', intercept });
  let lab = await open();
  /** @param {object} [files] @returns {Promise<Verdict>} */
  const mark = (files) => lab.page.evaluate((lesson, files) => Reflect.get(window, 'mpilab').mark(lesson, files), lesson, files);
  try {
    // Marking nothing reads the exercise, so that a fault in it is told once and not in every row.
    const proof = await mark(submissions && {});
    if (!submissions) {
      console.log(proof.passed ? 'The exercise is sound.' : proof.message);
      process.exitCode = proof.passed ? 0 : 1;
      return;
    }
    // The byte-order mark tells Excel that this is UTF-8.
    process.stdout.write(`\ufeff${csvLine(['submission', 'score', 'result', 'reason'])}`);
    for (const { name, place } of submissions) {
      /** @type {Verdict} */
      let verdict = { passed: false, score: null, message: '' };
      let files;
      try {
        verdict = await mark((files = readSubmission(place)));
      } catch (error) {
        verdict.message = reasonOf(error);
        // It may have brought the page down.
        if (files) lab = await lab.close().then(open, open);
      }
      const result = verdict.passed ? 'passed' : verdict.score === null ? 'not marked' : 'failed';
      process.stdout.write(csvLine([name, verdict.score, result, verdict.message]));
      console.error(`${JSON.stringify(name)}: ${result}`);
    }
  } finally {
    await lab.close();
  }
}

/** @param {string} name @param {string} place */
function findExercise(name, place) {
  const found = fs.statSync(place, { throwIfNoEntry: false });
  if (!found && /[./]/.test(name)) throw new Error(`there is no file or folder ${name}`);
  if (!found) return { lesson: { builtIn: name } };
  const [root, document] = found.isDirectory() ? [place, 'lesson.md'] : [path.dirname(place), path.basename(place)];
  if (!fs.existsSync(path.join(root, document))) throw new Error(`${name} holds no ${document}: name the lesson's Markdown file`);
  /** @type {import('../server.mjs').ServerOptions['intercept']} */
  const intercept = (file, response) => {
    if (!file.startsWith(MOUNT)) return false;
    fs.readFile(path.join(root, file.slice(MOUNT.length)), (error, content) => response.writeHead(error ? 404 : 200).end(content));
    return true;
  };
  return { lesson: { address: MOUNT + encodeURIComponent(document) }, intercept };
}

/** Without the place in the page that Puppeteer adds. @param {unknown} error */
function reasonOf(error) {
  return error instanceof Error ? error.message.replace(/\n\s*(at |pptr:|http).*/s, '') : String(error);
}
