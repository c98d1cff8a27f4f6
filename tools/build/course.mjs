// Publishes the course: its lessons, a catalogue for each language, and the list of files for offline use.
import fs from 'node:fs';
import path from 'node:path';
import { cached, filesIn, hash, hashFiles } from './cache.mjs';

const [LESSONS, LOCALES] = ['assets/lessons', 'assets/locales'];

/** @typedef {import('./assets.mjs').Assets} Assets */

/** The built-in lessons in order. A line of the list is a lesson and its exercises. */
export const course = () =>
  fs.readFileSync(`${LESSONS}/course.txt`, 'utf8').trim().split('\n').flatMap((line) => line.split(' ').map((id, place) => ({
    id,
    isExercise: place > 0,
    folder: path.join(LESSONS, id),
    /** It shows a run as it opens, which is compiled and recorded with the site. */
    runsAtOnce: !fs.readdirSync(path.join(LESSONS, id)).some((name) => name.includes('.solution.')),
  })));

/** @param {Assets} assets */
export async function addCourse(assets) {
  const tags = fs.readdirSync(LOCALES).sort();
  await addLessons(assets, tags);
  const languages = tags.map((tag) => {
    const name = new Intl.DisplayNames(tag, { type: 'language' }).of(tag) ?? tag;
    return [tag, name[0].toLocaleUpperCase(tag) + name.slice(1)];
  });
  for (const language of tags) {
    const sources = language === 'en' ? [] : filesIn(path.join(LOCALES, language));
    const messages = sources.map((file) => fs.readFileSync(file, 'utf8')).join('\n');
    const entries = course().map(({ id, isExercise, folder }) => {
      const file = [`${folder}/lesson.${language}.md`].find(fs.existsSync) ?? `${folder}/lesson.md`;
      return { id, isExercise, title: /^# (.*)/m.exec(fs.readFileSync(file, 'utf8'))?.[1] ?? id };
    });
    assets.add(`catalogue-${language}.json`, JSON.stringify({ language, languages, messages, course: entries }));
  }
}

/** Each lesson in each language, read with the site's own module. @param {Assets} assets @param {string[]} languages */
async function addLessons(assets, languages) {
  const folder = await cached('lessons', hash(assets.names['formats.wasm'], hashFiles(LESSONS), ...languages), async (out) => {
    const formats = await new Function(`${assets.read('formats.js')}; return formats_glue`)().start(assets.read('formats.wasm'));
    for (const { id, folder } of course()) {
      for (const language of languages) {
        const names = fs.readdirSync(folder).filter((name) => !/^lesson\..+\.md$/.test(name) || name === `lesson.${language}.md`);
        const files = names.map((name) => [name, { base64: fs.readFileSync(path.join(folder, name), 'base64') }]);
        fs.writeFileSync(path.join(out, `${id}.${language}`), formats.readAhead(JSON.stringify(Object.fromEntries(files))));
      }
    }
  });
  assets.addFolder('lessons', folder);
}

/** Lists all that is not a bundle, for use without a network, and gives the name of the release. @param {Assets} assets */
export function addFileList(assets) {
  const files = filesIn(assets.site).map((file) => path.relative(assets.site, file));
  assets.add('files.json', JSON.stringify(files.filter((file) => file !== 'index.html' && !file.endsWith('.bin'))));
  return hash(files.join(), fs.readFileSync(path.join(assets.site, 'index.html')));
}
