// What programs draw: the files of png.h as the browser decodes them, and the previews in the page.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { waitForText } from '../support/classroom.mjs';
import { useLab } from '../support/lab.mjs';

const SOURCE = fs.readFileSync('tests/pictures/drawings.c', 'utf8');
/** Each image of that program is red, green and blue above black, white and black. */
const PIXELS = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0], [255, 255, 255], [0, 0, 0]].flatMap((pixel) => [...pixel, 255]);

describe('previews', () => {
  const lab = useLab();
  const choose = async (name) => lab.page.select('.console .preview select', name);
  const shown = (name) => lab.page.$eval(`.console .preview img[alt="${name}"]`, async (image) => {
    await image.decode();
    const canvas = new OffscreenCanvas(3, 2).getContext('2d');
    canvas.drawImage(image, 0, 0);
    return [...canvas.getImageData(0, 0, 3, 2).data];
  });

  test('each format shows the pixels that the program wrote', async () => {
    await new Student(lab.page).paste(SOURCE);
    await new Student(lab.page).press('Run');
    await lab.page.waitForSelector('.console .preview select');
    for (const name of ['rgb.png', 'bgr16.png', 'palette.png', 'text.ppm']) {
      await choose(name);
      await lab.page.waitForSelector(`.console .preview img[alt="${name}"]`);
      assert.deepEqual(await shown(name), PIXELS, name);
    }
    await waitForText(lab.page, '.console', /Invalid IHDR data[^]*came back/);
  });

  test('a table is plotted, its text stays text, and a faulty image says why', async () => {
    await choose('curve.csv');
    await waitForText(lab.page, '.console .preview svg', /<b>u<\/b>/);
    await choose('short.pgm');
    await waitForText(lab.page, '.console .preview', /2 × 2 pixels, but the file has only 3/);
    await choose('wrong.bmp');
    await waitForText(lab.page, '.console .preview', /cannot read this image/);
    assert.deepEqual(lab.errors, []);
  });
});
