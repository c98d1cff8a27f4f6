// Proves the built-in course, all in one page. LESSONS=ring keeps to the lessons whose name matches.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { course } from '../../tools/build/course.mjs';
import { runNatively } from '../../tools/native.mjs';
import { lessonFile } from '../support/classroom.mjs';
import { useLab } from '../support/lab.mjs';

const chosen = course().filter(({ id }) => id.includes(process.env.LESSONS ?? ''));
/** The mistake is the lesson. */
const FINDINGS = { deadlock: ['deadlock'] };
const withoutTimes = (report) => report.ranks.map(({ stdout }) => stdout.replace(/ in [\d.]+ s/, ''));

describe('the course', () => {
  const lab = useLab({ query: '?lesson=own' });
  const mark = (id, files) => lab.page.evaluate((builtIn, files) => window.mpilab.mark({ builtIn }, files), id, files);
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
      assert.deepEqual(await mark(id), { passed: true, score: 100, message: '' });
    });
  }

  test('a printed answer and a loop of sends do not pass for a Reduce', async () => {
    const [starter, solution] = ['dice.c', 'dice.solution.c'].map((name) => lessonFile(`complete-reduce/${name}`));
    const attempt = async (code) => (await mark('complete-reduce', { 'mine.c': starter.replace('// Your call goes here.', code) })).message;
    const alone = `int size; MPI_Comm_size(MPI_COMM_WORLD, &size);
      for (int r = 0; r < size; r++) for (int i = 0; i < 10; i++) totals[(seed + i * i + r * i) % 7 % 6]++;`;
    const sends = `int size; MPI_Comm_size(MPI_COMM_WORLD, &size);
      if (rank) MPI_Send(counts, 6, MPI_INT, 0, 0, MPI_COMM_WORLD);
      for (int r = 0; !rank && r < size; r++) {
        if (r) MPI_Recv(counts, 6, MPI_INT, r, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        for (int i = 0; i < 6; i++) totals[i] += counts[i];
      }`;
    assert.match(await attempt(alone), /never calls `MPI_Reduce`/);
    assert.match(await attempt(`${alone} int a[6] = {0}, b[6]; MPI_Reduce(a, b, 6, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);`), /receives other values/);
    assert.match(await attempt(sends), /moves data with `MPI_Recv`/);
    assert.equal(await attempt(`for (int i = 0; i < 6; i++) totals[i] = counts[i];
      MPI_Reduce(rank ? totals : MPI_IN_PLACE, totals, 6, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);`), '');
    assert.equal((await mark('complete-reduce', { 'mine.c': solution })).score, 100);
  });

  test('other right answers pass too', async () => {
    const answers = [
      ['fix-ring', 'ring.c', /( {2}MPI_Send.*?;\n)( {2}MPI_Recv.*?;\n)/s, 'if (rank) { $1 $2 } else { $2 $1 }'],
      ['fix-average', 'average.c', '  printf', 'MPI_Bcast(&sum, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD); printf'],
      ['fix-tags', 'reports.c', 'r, 0,', 'r, MPI_ANY_TAG,'],
      ['complete-gather', 'collect.c', '// Your call goes here.', `readings[0] = mine[0]; readings[1] = mine[1];
        MPI_Gather(rank ? mine : MPI_IN_PLACE, 2, MPI_INT, readings, 2, MPI_INT, 0, MPI_COMM_WORLD);`],
    ];
    for (const [id, name, old, mended] of answers) {
      assert.equal((await mark(id, { [name]: lessonFile(`${id}/${name}`).replace(old, mended) })).message, '', id);
    }
  });

  for (const [extension, ranks] of [['py', 1], ['c', 1], ['c', 48]]) {
    test(`every lesson's .${extension} runs clean on ${ranks}`, async () => {
      for (const { id, stem } of lessons.filter(({ id }) => !id.startsWith('predict'))) await run(id, `${stem}.${extension}`, ranks);
    });
  }
});
