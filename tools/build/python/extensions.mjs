// Builds the two modules that the lab adds to Pyodide: mpi4py's, and the lab's own, which holds the gate.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { cached, cachedForAll, filesIn, hash, hashFiles, run, setting } from '../cache.mjs';

export const PYODIDE = 'node_modules/pyodide';
export const RELEASES = hashFiles('tools/build/python/releases.txt', `${PYODIDE}/package.json`);

const LAB_SOURCES = ['assets/guest/gate.c', 'assets/guest/libc/streams.c', 'assets/guest/libc/files.c'];
const SYSTEM = path.join(setting('MPILAB_EMSCRIPTEN'), 'system');
const MUSL = ['arch/emscripten', 'arch/generic', 'include'].map((folder) => `${SYSTEM}/lib/libc/musl/${folder}`);
const COMPILE = ['--no-default-config', '--target=wasm32-unknown-emscripten', '-fPIC', '-DNDEBUG', '-nostdlibinc']
  .concat([...MUSL, `${SYSTEM}/include`].map((folder) => `-isystem${folder}`));
const LINK = ['--shared', '--experimental-pic', '--unresolved-symbols=import-dynamic', '-Bsymbolic', '--strip-all'];

/** @param {string} name */
export const llvm = (name) => path.join(setting('MPILAB_LLVM'), name);
/** @param {string[]} args */
export const python = (...args) => run(path.join(setting('MPILAB_PYTHON'), 'python3'), '-B', ...args);
/** @param {string} name */
export const release = (name) => filesIn(setting('MPILAB_PYTHON_RELEASES')).find((file) => path.basename(file).startsWith(name)) ?? name;

const headers = () =>
  cachedForAll('python-headers', hash(RELEASES, hashFiles('tools/build/python/headers.py')), (out) =>
    python('tools/build/python/headers.py', `${PYODIDE}/python_stdlib.zip`, out),
  );

/** mpi4py's source release, after Cython. */
const mpi4pySource = () =>
  cachedForAll('mpi4py-source', RELEASES, async (out) => {
    await run('tar', '-xf', release('mpi4py'), '-C', out, '--strip-components=1');
    await python(`${out}/conf/cythonize.py`);
  });

/** The slowest step of a build. Of the lab it depends only on what `mpi.h` says about the names of MPI 3.1. @param {string} generated */
export async function mpi4pyModule(generated) {
  const source = await mpi4pySource();
  const lists = ['11', '12', '20', '22', '30', '31'].map((version) => fs.readFileSync(`${source}/src/lib-mpi/config/mpi-${version}.h`, 'utf8'));
  const standard = new Set(lists.join('').match(/(?<=PyMPI_HAVE_)\w+/g));
  const header = fs.readFileSync(`${generated}/mpi.h`, 'utf8');
  const isUsed = (/** @type {string} */ line) => !/^(#define|int|double) /.test(line) || standard.has(line.match(/\w+/g)?.[1] ?? '');
  const withoutParameterNames = header.split('\n').filter(isUsed).map((line) => (/^int /.test(line) ? line.replace(/\w+(?=[,)])/g, '') : line));
  const flags = [...COMPILE, '-O1', '-w', '-fvisibility=default', '-DHAVE_PYMPICONF_H'];
  const folder = await cachedForAll('mpi4py', hash(RELEASES, ...withoutParameterNames.sort(), ...flags, ...LINK), async (out) => {
    console.error('x: compiling mpi4py');
    // mpi4py fills in for every other name, or raises NotImplementedError.
    const expanded = execFileSync(llvm('clang'), [...COMPILE, '-E', '-dD', `${generated}/mpi.h`], { encoding: 'utf8' });
    const declared = new Set(expanded.match(/\bMPI_\w+/g));
    const names = [...standard].filter((name) => declared.has(name));
    fs.writeFileSync(`${out}/pympiconf.h`, names.map((name) => `#define PyMPI_HAVE_${name} 1\n`).join(''));
    const includes = [out, generated, await headers(), `${source}/src`].map((place) => `-I${place}`);
    await run(llvm('clang'), ...flags, ...includes, '-c', `${source}/src/mpi4py/MPI.c`, '-o', `${out}/MPI.o`);
    await run(llvm('wasm-ld'), ...LINK, '--no-export-dynamic', '--export=PyInit_MPI', `${out}/MPI.o`, '-o', `${out}/mpi4py.MPI.wasm`);
    fs.rmSync(`${out}/MPI.o`);
  });
  return `${folder}/mpi4py.MPI.wasm`;
}

/** @param {string} generated */
export async function labModule(generated) {
  const own = filesIn('assets/guest/python').filter((file) => file.endsWith('.c'));
  const sources = [...own, ...LAB_SOURCES, `${generated}/stubs.c`];
  const key = hash(RELEASES, hashFiles(import.meta.filename, generated, 'assets/guest/libc', 'assets/guest/python/bridge.h', ...sources));
  const folder = await cached('python-lab', key, async (out) => {
    // Emscripten's loader offers only the import module `env`.
    const flags = [...COMPILE, '-O2', '-Wall', '-Wno-sign-compare', '-fvisibility=default', '-DGATE(name)=mpilab_gate_##name'];
    const includes = [generated, await headers()].map((place) => `-I${place}`);
    const objects = sources.map((source, index) => `${out}/${index}.o`);
    for (const [index, source] of sources.entries()) await run(llvm('clang'), ...flags, ...includes, '-c', source, '-o', objects[index]);
    await run(llvm('wasm-ld'), ...LINK, ...objects, '-o', `${out}/_mpilab.wasm`);
  });
  return `${folder}/_mpilab.wasm`;
}
