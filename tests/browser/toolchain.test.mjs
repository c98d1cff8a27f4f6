// Loading the compiler, and sources as students bring them.
import assert from 'node:assert/strict';
import { unzipSync } from 'fflate';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { BROWSERS, useLab } from '../support/lab.mjs';

const hello = (text, comment = '') =>
  `#include <mpi.h>\n#include <stdio.h>\n// ${comment}\nint main(void) {\n  MPI_Init(0, 0);\n  puts("${text}");\n  MPI_Finalize();\n}`;
const run = (lab, files, more) => lab.run({ files, ranks: 1, ...more });
const clangRequests = (lab) => lab.server.requested.filter((name) => name.startsWith('clang-')).length;

async function waitUntil(isTrue) {
  for (const end = Date.now() + 30_000; !isTrue(); await setTimeout(50)) assert.ok(Date.now() < end, `never true: ${isTrue}`);
}

async function assertPrints(lab, files, text, more) {
  const report = await run(lab, files, more);
  assert.deepEqual(report.findings.filter((finding) => finding.severity === 'error'), []);
  assert.equal(report.ranks[0].stdout, `${text}\n`);
  return report;
}

for (const browser of BROWSERS) {
  describe(`loading the compiler in ${browser}`, () => {
    let fault;
    const intercept = (name, response) => name.startsWith('sysroot-c-') && fault && (fault(fs.readFileSync(`dist/${name}`), response), true);
    const lab = useLab({ browser, intercept, query: '?lesson=reduce' });

    test('a lesson needs none of it', async () => {
      await lab.page.waitForSelector('figure');
      assert.deepEqual(lab.server.requested.filter((name) => /^(clang|sysroot|compiler)/.test(name)), []);
    });

    const faults = [
      [/broke off/, (bytes, response) => response.writeHead(200, { 'Content-Length': bytes.length }).write(bytes.subarray(0, 9999), () => response.destroy())],
      [/damaged/, (bytes, response) => response.end(bytes.subarray(0, 9999))],
      [/damaged/, (bytes, response) => response.end(bytes.fill(7, 5000, 5004))],
      [/no longer has/, (_, response) => response.writeHead(404).end()],
      [/503/, (_, response) => response.writeHead(503).end()],
    ];
    test('each fault of a download is named, and the next run works', async () => {
      for (const [message, answer] of faults) {
        fault = answer;
        const report = await run(lab, { 'a.c': hello('first') });
        assert.equal(report.status, 'not-compiled');
        assert.match(report.findings[0].message, message);
      }
      fault = undefined;
      await assertPrints(lab, { 'a.c': hello('first') }, 'first');
    });

    test('the next visit finds it in the cache', async () => {
      const before = clangRequests(lab);
      await lab.load();
      await assertPrints(lab, { 'a.c': hello('again') }, 'again');
      assert.equal(clangRequests(lab), before);
    });

    test('and starts it as soon as the student types', async () => {
      await lab.load();
      lab.server.requested.length = 0;
      await lab.page.locator('.cm-content').click();
      await lab.page.keyboard.type(' ');
      await waitUntil(() => lab.server.requested.some((name) => /^compiler-.*wasm$/.test(name)));
    });
  });
}

describe('sources', () => {
  // Storage is blocked here, as in a course site's frame.
  const blockStorage = (name, response) =>
    /^compiler-.*\.js$/.test(name) &&
    response.setHeader('Content-Type', 'text/javascript')
      .end(`Object.defineProperty(self, 'caches', { get() { throw new DOMException('no', 'SecurityError'); } });${fs.readFileSync(`dist/${name}`)}`);
  const lab = useLab({ intercept: blockStorage });

  test('in any encoding, with any line ends', async () => {
    const text = hello('été', 'déjà');
    const windows = text.replaceAll('\n', '\r\n');
    for (const content of [windows, text.replaceAll('\n', '\r'), `\ufeff${text}`, Buffer.from(`\ufeff${windows}`, 'utf16le')]) {
      await assertPrints(lab, { 'a.c': content }, 'été');
    }
    await assertPrints(lab, { 'a.c': Buffer.from(hello('plain', 'déjà'), 'latin1') }, 'plain');
  });

  test('under any name, which findings repeat', async () => {
    for (const name of ['my file (1).c', 'πρόγραμμα.C', '-o.cc', '@a: b.CPP', 'src/深/a.c', './a.c']) {
      const { calls } = await assertPrints(lab, { [name]: hello('named') }, 'named');
      assert.deepEqual([calls[0].file, calls[0].line], [name, 5]);
      const { findings } = await run(lab, { [name]: '\nint main(void) { return absent; }' });
      assert.deepEqual(findings.map(({ kind, places }) => [kind, places[0].file, places[0].line]), [['compile-error', name, 2]]);
    }
  });

  test('a changed header or macro is not hidden by a precompiled one', async () => {
    const source = (macro) => `#define FIRST "${macro}"\n#include "a.h"\n${hello('" WORD "')}`;
    await assertPrints(lab, { 'a.cpp': source('a'), 'a.h': '#define WORD FIRST "1"' }, 'a1');
    await assertPrints(lab, { 'a.cpp': source('a'), 'a.h': '#define WORD FIRST "2"' }, 'a2');
    await assertPrints(lab, { 'a.cpp': source('b'), 'a.h': '#define WORD FIRST "2"' }, 'b2');
  });

  test('what the lab lacks is named as unsupported', async () => {
    const lacking = [
      [{ 'a.f90': 'end' }, [], /Fortran/],
      [{ 'a.c': hello('') }, ['-lblas'], /blas/],
      [{ 'a.c': '#include <gsl/gsl_rng.h>' }, [], /gsl/],
      [{ 'a.c': '#include <mpi.h>\nint main(void) { MPI_T_finalize(); }' }, [], /MPI_T_finalize/],
      [{ 'a.cpp': '#include <mpi.h>\nint main() { MPI::Init(); }' }, [], /bindings/],
    ];
    for (const [files, flags, message] of lacking) {
      const [finding] = (await run(lab, files, { flags })).findings;
      assert.equal(finding.kind, 'unsupported');
      assert.match(finding.message, message);
    }
  });

  test('two programs at once, or one variable defined twice, are explained', async () => {
    const lines = async (files) => (await run(lab, files)).findings[0].places.map(({ file, line }) => `${file}:${line}`);
    assert.deepEqual(await lines({ 'a.c': hello(''), 'b.c': hello('') }), ['a.c:4', 'b.c:4']);
    await assertPrints(lab, { 'a.c': hello('first'), 'b.c': hello('second') }, 'second', { main: 'b.c' });
    const twice = { 'a.c': `${hello('common')}\nint count;`, 'b.c': 'int count;' };
    assert.deepEqual(await lines(twice), ['a.c:9', 'b.c:1']);
    await assertPrints(lab, twice, 'common', { flags: ['-fcommon'] });
  });

  test('code that exhausts the compiler ends only that run', async () => {
    const report = await run(lab, { 'a.c': `int main(void) { return ${'- '.repeat(200_000)}1; }` });
    assert.deepEqual([report.status, report.findings[0].kind], ['not-compiled', 'limit']);
    await assertPrints(lab, { 'a.c': hello('after') }, 'after');
  });

  test('pasted quotes are named, and one click mends them', async () => {
    const { page } = lab;
    await page.locator('.cm-content').click();
    await page.keyboard.down('Control');
    await page.keyboard.press('a');
    await page.keyboard.up('Control');
    await page.keyboard.sendCharacter(hello('mended').replace('"mended"', '“mended”').replace('  MPI', '\u00a0MPI'));
    await page.locator('button.run').click();
    await page.waitForSelector('.finding ::-p-text(U+201C)');
    await page.locator('.finding .mend').click();
    await page.waitForFunction(() => document.querySelector('.cm-content').textContent.includes('puts("mended")'));
    await page.locator('button.run').click();
    await page.waitForSelector('.finding', { hidden: true });
  });

  test('an uploaded UTF-16 source is readable in the editor', async () => {
    await lab.page.evaluate((bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], 'wide.c'));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, [...Buffer.from(`\ufeff${hello('été')}`, 'utf16le')]);
    await lab.page.waitForFunction(() => document.querySelector('.cm-content').textContent.includes('puts("été")'));
  });

  test('"Run on a cluster" downloads the project with its scripts', async () => {
    await lab.load('?lesson=scatter&ranks=3');
    await lab.page.evaluate(() => (URL.createObjectURL = (blob) => ((window.downloaded = blob), 'javascript:')));
    await lab.page.locator('button.cluster').click();
    await lab.page.waitForFunction('window.downloaded');
    const files = unzipSync(Uint8Array.from(await lab.page.evaluate(async () => [...(await window.downloaded.bytes())])));
    const text = (name) => Buffer.from(files[`mpi-program/${name}`]).toString();
    assert.equal(text('scatter.c'), fs.readFileSync('assets/lessons/scatter/scatter.c', 'utf8'));
    assert.match(text('job.slurm'), /--ntasks=3\n/);
    assert.match(text('Makefile'), /-c scatter\.c/);
  });
});
