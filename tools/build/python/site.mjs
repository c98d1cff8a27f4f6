// Adds Python to the site: `python-script` starts each Python rank's worker, and `python` holds all that it is handed.
import esbuild from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import { archive, writePieces } from '../bundle.mjs';
import { cached, cachedForAll, filesIn, hash, hashFiles, run, setting } from '../cache.mjs';
import { generatedSources } from '../sysroot.mjs';
import { PYODIDE, RELEASES, labModule, llvm, mpi4pyModule, python, release } from './extensions.mjs';

const HERE = 'tools/build/python';
/** Sets up Pyodide's bridge to JavaScript, which costs a wasm memory and which no program may use. */
const BRIDGE_START = 'pyodide_js_init();';

/** @param {import('../assets.mjs').Assets} assets */
export async function addPython(assets) {
  const generated = await generatedSources();
  const [mpi4py, lab, library, script] = await Promise.all([mpi4pyModule(generated), labModule(generated), compiledLibrary(), workerScript()]);
  const inputs = hashFiles(HERE, 'tools/build/bundle.mjs', 'assets/guest/python', lab, script);
  assets.addBundle('python', await cached('python', hash(inputs, mpi4py, library), async (out) => {
    const parts = path.join(out, 'parts');
    const given = [...filesIn(library).filter((file) => !file.endsWith('.json')), mpi4py, lab];
    for (const file of given) fs.cpSync(file, path.join(parts, path.basename(file)));
    fs.cpSync(`${PYODIDE}/pyodide.asm.wasm`, `${parts}/pyodide.wasm`);
    await run(path.join(setting('MPILAB_PYTHON'), 'node'), `${HERE}/image.mjs`, parts, script, `${library}/library.json`);
    await run(llvm('wasm-as'), `${parts}/forwarder.wat`, '-o', `${parts}/forwarder.wasm`);
    fs.rmSync(`${parts}/forwarder.wat`);
    const content = archive(parts);
    fs.rmSync(parts, { recursive: true });
    await writePieces(out, content);
  }));
  assets.addBundle('python-script', await cached('python-script-pieces', inputs, (out) => writePieces(out, fs.readFileSync(script))));
}

const compiledLibrary = () =>
  cachedForAll('python-library', hash(RELEASES, hashFiles(`${HERE}/library.py`, `${HERE}/widen_numpy.py`)), (out) =>
    python(`${HERE}/library.py`, `${PYODIDE}/python_stdlib.zip`, release('numpy'), release('mpi4py'), out),
  );

/** A classic script that defines `python_glue`. */
async function workerScript() {
  /** @param {string} file */
  const withoutBridge = (file) => {
    const parts = fs.readFileSync(file, 'utf8').split(BRIDGE_START);
    if (parts.length !== 2) throw new Error(`${file} should call ${BRIDGE_START} once`);
    return { contents: parts.join('') };
  };
  const folder = await cached('python-script', hash(RELEASES, hashFiles('www/python', import.meta.filename)), (out) =>
    esbuild.build({
      entryPoints: ['www/python/interpreter.js'],
      outfile: `${out}/python.js`,
      globalName: 'python_glue',
      bundle: true,
      target: 'es2022',
      minifyWhitespace: true,
      logLevel: 'error',
      external: ['node:*', 'ws'],
      define: { 'globalThis.process': 'undefined', 'import.meta.url': '"about:blank"' },
      plugins: [{ name: 'pyodide', setup: (build) => build.onLoad({ filter: /pyodide\.asm\.mjs$/ }, (file) => withoutBridge(file.path)) }],
    }),
  );
  return `${folder}/python.js`;
}
