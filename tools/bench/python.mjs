// How long a student waits for an mpi4py program that uses numpy.
import { setting } from '../build/cache.mjs';
import { inFolder } from '../native.mjs';
import { edited, inLab, medianOf, medianTime } from './measure.mjs';

const WARM_UPS = 4;

/** @param {import('./measure.mjs').Lab} lab @returns {AsyncGenerator<import('./measure.mjs').Row>} */
export async function* python(lab) {
  const edit = async () => (await inLab(lab, { files: edited('small.py'), ranks: 4 })).time;
  await medianOf(WARM_UPS, edit);
  const warm = await medianOf(9, edit);
  const command = [setting('OPENMPI_MPIRUN'), '-n', '4', setting('OPENMPI_PYTHON'), 'small.py'];
  const native = inFolder(edited('small.py'), (run) => medianTime(5, () => run(command)));
  yield { work: 'Edit to result, mpi4py with numpy, 4 ranks', lab: warm, beside: { 'Open MPI': native }, target: 0.25 };

  const first = await medianOf(3, async () => {
    await lab.load();
    await lab.page.waitForSelector('figure');
    return edit();
  });
  yield { work: 'First run of a Python program, 4 ranks, files cached', lab: first, beside: { goal: 3000 }, target: 1 };
}
