// `./x screenshots`: takes the manual's images from real runs.
import fs from 'node:fs';
import { openLab } from './browser.mjs';
import { Student } from './student.mjs';

const IMAGES = 'docs/images';
const PROGRAMS = 'tests/pictures';

const lab = await openLab({ query: '?lesson=maxloc&ranks=3' });
const student = new Student(lab.page);

/** @param {string} name @param {string} selector */
async function shoot(name, selector) {
  await student.stopMotion();
  await lab.page.mouse.move(0, 0);
  const element = await lab.page.waitForSelector(selector);
  await element?.screenshot(name === 'lab' ? { path: `${IMAGES}/${name}.png` } : { path: `${IMAGES}/${name}.webp`, quality: 88 });
}

try {
  fs.mkdirSync(IMAGES, { recursive: true });
  await lab.page.waitForSelector('.buffers .cell');
  await shoot('lab', 'body');

  await lab.page.setViewport({ width: 1280, height: 1300 });
  await lab.page.addStyleTag({ content: '.stage { flex: none } .view .figure-tools { display: none } .view { padding-bottom: 1rem }' });
  await student.runFile(`${PROGRAMS}/collectives.c`);
  await shoot('buffers', '.view');
  await student.runFile(`${PROGRAMS}/many_ranks.c`, 48);
  await lab.page.setViewport({ width: 1280, height: 720 });
  await lab.page.click('.enlarge');
  await shoot('many-ranks', '.view');
  await lab.page.click('.enlarge');
  await lab.page.setViewport({ width: 1280, height: 1300 });
  await student.runFile(`${PROGRAMS}/long_buffers.c`);
  await shoot('long-buffers', '.view');
  await student.runFile(`${PROGRAMS}/datatypes.c`);
  await student.press('Datatype');
  await shoot('datatype', '.view');
  await student.runFile(`${PROGRAMS}/halo.c`);
  await student.press('Requests');
  await shoot('requests', '.view');
  await shoot('timeline', '.time');
  await student.runFile('assets/lessons/reduce/reduce.c', 8);
  await student.press('Messages');
  await student.press('Binomial tree');
  await shoot('messages', '.view');
  await student.runFile(`${PROGRAMS}/pi.c`);
  await student.press('Performance');
  await shoot('performance', '.view');
  await student.runFile(`${PROGRAMS}/deadlock.c`);
  await shoot('deadlock', '.findings');
  await student.runFile(`${PROGRAMS}/stencil.c`, 1024);
  await student.press('Buffers');
  await student.stepTo('MPI_Allreduce');
  await student.fill('.look-at input', '700');
  await shoot('thousand-ranks', '.view');
  await student.fill('.look-at input', '');
  await student.press('Performance');
  await shoot('time-by-rank', '.view > figure');
  await student.press('Measure speed-up');
  await shoot('study', '.study');
} finally {
  await lab.close();
}
