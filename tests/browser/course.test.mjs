// Proves the built-in course, all in one page. LESSONS=ring keeps to the lessons whose name matches.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { course } from '../../tools/build/course.mjs';
import { runNatively } from '../../tools/native.mjs';
import { exercises } from '../support/answers.mjs';
import { lessonFile } from '../support/classroom.mjs';
import { useLab } from '../support/lab.mjs';

const chosen = course().filter(({ id }) => id.includes(process.env.LESSONS ?? ''));
/** The mistake is the lesson. */
const FINDINGS = { deadlock: ['deadlock'] };
const withoutTimes = (report) => report.ranks.map(({ stdout }) => stdout.replace(/ in [\d.]+ s/, ''));

describe('the course', () => {
  const lab = useLab({ query: '?lesson=own' });
  const mark = (lesson, files) => lab.page.evaluate((lesson, files) => window.mpilab.mark(lesson, files), lesson, files);
  const run = async (id, name, ranks) => {
    const report = await lab.run({ files: { [name]: lessonFile(`${id}/${name}`) }, ranks });
    assert.deepEqual(report.findings.map(({ kind }) => kind), FINDINGS[id] ?? [], `${name} on ${ranks}: ${report.findings[0]?.text}`);
    assert.equal(report.status, FINDINGS[id] ? 'stopped' : 'finished');
    return report;
  };
  const lessons = chosen.filter(({ runsAtOnce }) => runsAtOnce).map(({ id, folder }) => ({
    id,
    stem: fs.readdirSync(folder).find((name) => name.endsWith('.c')).slice(0, -2),
    ranks: Number(/^ranks = (\d+)/m.exec(lessonFile(`${id}/lesson.md`))?.[1] ?? 4),
  }));

  for (const { id, stem, ranks } of lessons) {
    test(`${id} runs clean, and gives MPICH's output in C and Python`, async () => {
      const [inC, inPython] = [await run(id, `${stem}.c`, ranks), await run(id, `${stem}.py`, ranks)];
      assert.deepEqual(withoutTimes(inPython), withoutTimes(inC));
      const received = ({ calls }) => calls.flatMap((call) => call.buffers.filter(({ role }) => role === 'recv').map(({ after }) => after));
      if (id.startsWith('predict')) return assert.deepEqual(received(inPython), received(inC));
      if (FINDINGS[id]) return;
      const native = runNatively({ files: { 'a.c': lessonFile(`${id}/${stem}.c`) }, ranks, flags: [], args: [], stdin: '' });
      assert.deepEqual(withoutTimes(inC), withoutTimes({ ranks: native }));
    });
  }

  for (const { id } of chosen.filter(({ isExercise }) => isExercise)) {
    test(`${id} can be asked, or its solutions pass and its starters fail`, async () => {
      assert.deepEqual(await mark({ builtIn: id }), { passed: true, score: 100, message: '', cases: [] });
    });
  }

  test('every exercise with a solution has five right answers and five wrong ones', () => {
    for (const { id } of course().filter(({ runsAtOnce }) => !runsAtOnce)) {
      const { answers } = exercises().find((exercise) => exercise.id === id);
      for (const side of [true, false]) assert.ok(answers.filter(({ isRight }) => isRight === side).length >= 5, id);
    }
  });

  for (const { id, lesson, answers } of exercises().filter(({ id }) => id.includes(process.env.LESSONS ?? ''))) {
    test(`${id} passes its right answers, and fails each wrong one for its reason`, async () => {
      const unfair = [];
      for (const { line, isRight, message, files } of answers) {
        const verdict = await mark(lesson, files);
        const isFair = verdict.passed === isRight && verdict.cases.every(({ passed }) => passed) === isRight;
        if (!isFair || !message.test(verdict.message)) unfair.push(`${line} → ${verdict.score}: ${verdict.message}`);
      }
      assert.deepEqual(unfair, []);
    });
  }

  for (const [extension, ranks] of [['py', 1], ['c', 1], ['c', 48]]) {
    test(`every lesson's .${extension} runs clean on ${ranks}`, async () => {
      for (const { id, stem } of lessons.filter(({ id }) => !id.startsWith('predict'))) await run(id, `${stem}.${extension}`, ranks);
    });
  }
});
