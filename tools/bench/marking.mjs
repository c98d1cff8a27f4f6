// How long a teacher waits for a class's marks. SUBMISSIONS=20 makes the class smaller.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setting } from '../build/cache.mjs';
import { filesOfClass, markClass } from '../grade/submissions.mjs';
import { residentMiB } from '../memory.mjs';
import { inFolder } from '../native.mjs';
import { medianTime, onEachMpi } from './measure.mjs';

const COUNT = Number(process.env.SUBMISSIONS ?? 200);
const CASES = [[2, 1000], [3, 77], [4, 5000], [5, 123]];
const PROGRAM = fs.readFileSync(new URL('programs/homework.c', import.meta.url), 'utf8');
const DOCUMENT = `+++
format = 2
exercise = "assignment"
files = ["sum.c"]
solutions = ["sum.solution.c"]
args = ["10"]
cases = [${CASES.map(([ranks, terms]) => `{ ranks = ${ranks}, args = ["${terms}"] }`).join(', ')}]
+++

# A sum of squares
`;

/** No two compile to the same code, and every fourth leaves out a term. @param {number} student */
const answer = (student) => PROGRAM.replaceAll('EDIT', String(student + 1)).replace('i <= n', student % 4 === 3 ? 'i < n' : 'i <= n');

/** @param {import('./measure.mjs').Lab} lab @returns {AsyncGenerator<import('./measure.mjs').Row>} */
export async function* marking(lab) {
  const answers = Object.fromEntries(Array.from({ length: COUNT }, (_, student) => [`student${student}.c`, answer(student)]));
  const lesson = { files: { 'lesson.md': DOCUMENT, 'sum.c': 'int main(void) {}\n', 'sum.solution.c': PROGRAM.replaceAll('EDIT', '0') } };
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'mpilab-'));
  for (const [name, text] of Object.entries(answers)) fs.writeFileSync(path.join(folder, name), text);

  // The time includes the start of the compiler and of the workers.
  const [scores, memory, start] = [/** @type {unknown[]} */ ([]), /** @type {number[]} */ ([]), performance.now()];
  /** @type {import('../grade/submissions.mjs').OnRow} */
  const onRow = (_, score) => void ([Math.ceil(COUNT / 2), COUNT - 1].includes(scores.push(score)) && memory.push(residentMiB(lab)));
  await markClass(lab, lesson, filesOfClass(folder), { onRow }).finally(() => fs.rmSync(folder, { recursive: true }));
  const time = performance.now() - start;
  const [passed, failed] = [100, 0].map((score) => scores.filter((it) => it === score).length);
  if (failed !== COUNT >> 2 || passed + failed !== COUNT) throw new Error(`the class got wrong marks: ${scores}`);

  const beside = onEachMpi((mpi) =>
    inFolder(answers, (run) =>
      medianTime(1, () => {
        for (const name of Object.keys(answers)) {
          run([setting(`${mpi}_MPICC`), name, '-o', 'program']);
          for (const [ranks, terms] of CASES) run([setting(`${mpi}_MPIRUN`), '-n', String(ranks), './program', String(terms)]);
        }
      }),
    ),
  );
  yield { work: `Marking ${COUNT} submissions on ${CASES.length} cases`, lab: time, beside, target: 0.25 };
  yield { work: "The browser's memory at the end of that class", lab: memory.at(-1), beside: { halfway: memory[0] }, target: 1.1, unit: 'MiB' };
}
