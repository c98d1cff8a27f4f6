// Publishes the course: its lessons, a catalogue for each language, and the list of files for offline use.
import fs from 'node:fs';
import path from 'node:path';
import { filesIn, hash } from './cache.mjs';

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
export function addCourse(assets) {
  assets.addFolder('lessons', LESSONS);
  const tags = fs.readdirSync(LOCALES).sort();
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

/** Lists all that is not a bundle, for use without a network, and gives the name of the release. @param {Assets} assets */
export function addFileList(assets) {
  const files = filesIn(assets.site).map((file) => path.relative(assets.site, file));
  assets.add('files.json', JSON.stringify(files.filter((file) => file !== 'index.html' && !file.endsWith('.bin'))));
  return hash(files.join(), fs.readFileSync(path.join(assets.site, 'index.html')));
}
