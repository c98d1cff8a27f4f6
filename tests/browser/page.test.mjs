// The page as a student uses it: the real Run button, the editor, files and findings.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, beforeEach, describe, it } from 'node:test';
import { Student } from '../../tools/student.mjs';
import { BROWSERS, useLab } from '../support/lab.mjs';

const program = (body) => `#include <mpi.h>
#include <stdio.h>
int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
${body}
  MPI_Finalize();
}
`;

for (const browser of BROWSERS) {
  describe(`the page in ${browser}`, () => {
    const lab = useLab({ browser, query: '?lesson=maxloc&ranks=3' });
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'mpilab-'));
    let student;
    beforeEach(async () => {
      student = new Student(lab.page);
      await student.settle();
    });
    after(() => fs.rmSync(folder, { recursive: true }));

    it('shows a lesson without a click or the compiler', async () => {
      await lab.page.waitForSelector('figure .cell');
      assert.deepEqual(await student.cells('before', 1), ['9', '3.5', '7', '1']);
      assert.deepEqual(await student.cells('after', 0), ['9', '8', '7', '6.5']);
      assert.equal(await student.text('.formula'), 'best[2] = MAXLOC( (2, 0), (7, 1), (7, 2) ) = (7, 1)');
      await lab.page.waitForSelector('.cm-content');
      assert.match(await student.text('.current-call'), /MPI_Reduce/);
      assert.deepEqual(lab.server.requested.filter((name) => /^(clang|compiler|formats)/.test(name)), []);
    });

    it('runs an edited program and redraws', async () => {
      await student.paste(fs.readFileSync('assets/lessons/maxloc/maxloc.c', 'utf8').replace('MPI_MAXLOC', 'MPI_MINLOC'));
      await student.run();
      assert.deepEqual(await student.cells('after', 0), ['3', '3.5', '2', '1']);
      assert.match(await student.text('.console'), /jump 0: 3 by rank 2/);
    });

    it('puts a compile error on its line, and keeps the source', async () => {
      await student.paste(program('  missing = "<b>";'));
      await student.withControl('Enter');
      await lab.page.waitForSelector('.finding.error');
      assert.equal(await student.text('.cm-line.found.error'), '  missing = "<b>";');
      assert.match(await student.text('.cm-lintRange-error'), /missing/);
    });

    it('shows output while a program runs, and stops it', async () => {
      await student.paste(program('  puts("<i>busy</i>"); fflush(stdout); for (volatile int i = 0; !i;);'));
      await student.setRanks(1);
      await lab.page.click('button.run');
      await lab.page.waitForFunction(() => document.querySelector('.rank-output')?.textContent.includes('<i>busy</i>'));
      await student.press('Stop');
      await student.settle();
      assert.equal(await student.text('.status'), 'Stopped');
    });

    it('draws who waits for whom in a deadlock', async () => {
      await student.runFile('tests/pictures/deadlock.c');
      await student.press('As text', '.finding');
      assert.deepEqual(
        await student.texts('.finding .description li'),
        [2, 0, 1].map((left, rank) => `Rank ${rank} waits in MPI_Recv for rank ${left}.`),
      );
      assert.match(await student.text('.cm-line.found'), /MPI_Recv/);
    });

    it('passes on arguments, flags, input and uploaded data, and offers what the program wrote', async () => {
      await student.paste(
        program(`  int typed; unsigned char data[3]; scanf("%d", &typed); fread(data, 1, 3, fopen("in.bin", "rb"));
  printf("%s %d %d %d\\n", argv[1], N, typed, data[2]);
  FILE *out = fopen("out.txt", "w"); fputs("x", out); fclose(out);`),
      );
      fs.writeFileSync(path.join(folder, 'in.bin'), Uint8Array.of(0, 1, 255));
      await (await lab.page.$('.file-bar input[type=file]')).uploadFile(path.join(folder, 'in.bin'));
      await lab.page.waitForSelector('.source .placeholder');
      await student.press('Options');
      await student.fill('#arguments', '"two words"');
      await student.fill('#flags', '-DN=8');
      await student.fill('#stdin', '5');
      await student.setRanks(1);
      await student.run();
      assert.equal(await student.text('.rank-output pre'), 'two words 8 5 255\n');
      assert.deepEqual(await student.texts('.written button'), ['out.txt']);
    });

    it('offers to rename a file that Python was pasted over, and to mend its quotes', async () => {
      await lab.page.click('.file-bar [role=tab]');
      await student.paste('from mpi4py import MPI\nprint(“mended”)  # it’s kept');
      await student.run();
      await student.press('Rename it');
      await student.run();
      await lab.page.locator('.finding .mend').click();
      await student.run();
      assert.equal(await student.text('.rank-output pre'), 'mended\n');
      assert.match(await student.text('.cm-content'), /it’s kept/);
    });

    it('renames and deletes a file, and undoes that', async () => {
      const isListed = async (name) => (await student.texts('.file-bar [role=tab]')).includes(name);
      await student.press('New file');
      await lab.page.waitForSelector('#file-name:focus');
      await lab.page.keyboard.type('util.h\n');
      await student.paste('#define KEPT');
      await student.press('Delete this file');
      assert.equal(await isListed('util.h'), false);
      await student.press('Undo');
      assert.equal(await isListed('util.h'), true);
      assert.equal(await student.text('.cm-line'), '#define KEPT');
      assert.deepEqual(lab.errors, []);
    });
  });
}
