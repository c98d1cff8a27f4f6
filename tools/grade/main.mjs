// `./x grade`: marks a class's submissions through the lab in a headless browser.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { openLab } from '../browser.mjs';
import { filesOfClass, markClass } from './submissions.mjs';

const USAGE = `usage: ./x grade EXERCISE FOLDER [--out FOLDER] [--maximum POINTS] > marks.csv
       ./x grade EXERCISE

EXERCISE is the name of a built-in exercise, or your own: its folder, its Markdown file or a zip.
Each file or folder in FOLDER is one student's submission: sources, a zip of them, or exported work.
FOLDER may also be Moodle's or Canvas's download, zipped or not.
Without FOLDER, it checks that the exercise's solutions pass and its starters fail.

  --out FOLDER      also write the feedback, and the CSV for Moodle or Canvas, there
  --maximum POINTS  the assignment's maximum grade in Moodle; 100 by default`;

/** Where the page finds the teacher's folder. */
const MOUNT = 'exercise/';

try {
  await main();
} catch (error) {
  console.error(`x grade: ${reasonOf(error)}`);
  process.exitCode = 2;
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { help: { type: 'boolean', short: 'h' }, out: { type: 'string' }, maximum: { type: 'string' } },
  });
  if (values.help) return console.log(USAGE);
  if (![1, 2].includes(positionals.length)) throw new Error(`name an exercise and a folder\n\n${USAGE}`);
  if (!/^[1-9]\d{0,5}$/.test(values.maximum ?? '1')) throw new Error('--maximum takes a whole number from 1');
  const resolved = (/** @type {string} */ name) => path.resolve(process.env.MPILAB_CALLER ?? '.', name);
  const [[place, folder], out] = [positionals.map(resolved), values.out && resolved(values.out)];
  const [files, maximum] = [folder === undefined ? undefined : filesOfClass(folder), values.maximum ? Number(values.maximum) : undefined];
  if (out) fs.mkdirSync(out, { recursive: true });
  // The folder of submissions may well be named after the built-in exercise.
  const { lesson, intercept } = findExercise(positionals[0], place === folder ? '' : place);
  const open = () => openLab({ query: '?lesson=own', intercept });
  let lab = await open();
  try {
    if (!files) {
      const proof = await lab.page.evaluate((lesson) => Reflect.get(window, 'mpilab').mark(lesson), lesson);
      console.log(proof.passed ? 'The exercise is sound.' : proof.message);
      process.exitCode = proof.passed ? 0 : 1;
      return;
    }
    /** @type {number[][]} */
    const records = [];
    /** @type {import('./submissions.mjs').OnRow} */
    const onRow = (name, score, record) => {
      records.push(record);
      console.error(`${JSON.stringify(name)}: ${score === 100 ? 'passed' : typeof score === 'number' ? 'failed' : 'not marked'}`);
    };
    let downloads;
    for (let earlier = [...records]; !downloads; earlier = [...records, []]) {
      try {
        downloads = await markClass(lab, lesson, files, { onRow, earlier, maximum });
      } catch (error) {
        // A submission may have brought the page down. It gets an empty record, and the others go on in a new page.
        if (Object(error).isRefusal || records.length < earlier.length) throw error;
        lab = await lab.close().then(open, open);
      }
    }
    process.stdout.write(downloads['marks.csv']);
    if (out) for (const [name, content] of Object.entries(downloads)) fs.writeFileSync(path.join(out, name), content);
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
