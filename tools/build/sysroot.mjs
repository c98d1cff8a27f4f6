// Gathers the headers and libraries that guests are built against. `src/toolchain/c/commands.rs` knows the layout.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { cached, cachedForAll, filesIn, hash, hashFiles, run, setting } from './cache.mjs';
import { editLibcxx } from './libcxx.mjs';

export const CLANG_PACKAGE = 'node_modules/@yowasp/clang';

const GLUE = 'assets/guest/libc';
const UNUSED_HEADERS = /^(AL|EGL|GL.*|KHR|SDL|X11|c\+\+|compat|fakesdl|mimalloc.*|sanitizer|webg.*|emscripten\.h|wasm_simd128\.h)$/;
const VECTOR_HEADERS = /intrin\.h$|arm_neon\.h$/;
const CLANG_HEADERS = /^include\/(__(float|std)[^/]*|(float|inttypes|iso646|limits|std\w+|tgmath|unwind|wasm_simd128)\.h)$/;
const C_LIBRARIES = ['libc.a', 'libdlmalloc.a', 'libcompiler_rt-legacysjlj.a'];
const CPP_LIBRARIES = ['libc++-legacyexcept.a', 'libc++abi-legacyexcept.a', 'libunwind-legacyexcept.a'];
const COMPILE = ['--target=wasm64-unknown-emscripten', '-O2', '-Wall', '-Wno-sign-compare', '-Wno-c23-extensions'];

const emscripten = setting('MPILAB_SYSROOT');
/** @param {string} name */
const tool = (name) => path.join(setting('MPILAB_LLVM'), name);
const version = hash(emscripten, hashFiles(import.meta.filename, 'tools/build/libcxx.mjs', 'tools/build/libcxx_includes.mjs', `${CLANG_PACKAGE}/package.json`));

/** The folder of what every C program needs, which changes only with the pinned versions. */
export const cSysroot = () =>
  cachedForAll('sysroot-c', version, (out) => {
    for (const entry of fs.readdirSync(`${emscripten}/include`).filter((name) => !UNUSED_HEADERS.test(name))) {
      fs.cpSync(`${emscripten}/include/${entry}`, `${out}/include/c/${entry}`, { recursive: true });
    }
    const filter = (/** @type {string} */ file) => !VECTOR_HEADERS.test(file);
    fs.cpSync(`${emscripten}/include/compat`, `${out}/include/compat`, { recursive: true, filter });
    const resources = `${CLANG_PACKAGE}/gen/llvm-resources.tar`;
    const builtin = execFileSync('tar', ['-tf', resources], { encoding: 'utf8' }).split('\n').filter((name) => CLANG_HEADERS.test(name));
    fs.mkdirSync(`${out}/include/clang`);
    execFileSync('tar', ['-xf', resources, '-C', `${out}/include/clang`, '--strip-components=1', ...builtin]);
    return joinLibraries(`${out}/lib/libc.a`, C_LIBRARIES);
  });

export const cppSysroot = () =>
  cachedForAll('sysroot-cpp', version, (out) => {
    const filter = (/** @type {string} */ file) => path.basename(file) !== '__cxx03';
    fs.cpSync(`${emscripten}/include/c++/v1`, `${out}/include/c++`, { recursive: true, filter });
    editLibcxx(`${out}/include`);
    return joinLibraries(`${out}/lib/libc++.a`, CPP_LIBRARIES);
  });

/** @param {string} joined @param {string[]} names */
function joinLibraries(joined, names) {
  fs.mkdirSync(path.dirname(joined));
  return run(tool('llvm-ar'), 'qcsL', joined, ...names.map((name) => `${emscripten}/lib/wasm64-emscripten/${name}`));
}

/** The folder of `mpi.h`, `mpilab.h` and the stubs, which come from the Rust declarations. */
export const generatedSources = () =>
  cached('generated', hashFiles('src/guest', 'src/mpi', 'src/limits.rs', 'src/bin/generate.rs'), (out) =>
    run('cargo', 'run', '--quiet', '--bin=generate', '--', out),
  );

/** The folder of the lab's own headers and libraries. @param {string} generated */
export const labSysroot = (generated) =>
  cached('sysroot-lab', hash(version, hashFiles(generated, 'assets/guest')), async (out) => {
    fs.cpSync(`${GLUE}/include`, `${out}/include/lab`, { recursive: true });
    fs.cpSync(`${GLUE}/include++`, `${out}/include/lab++`, { recursive: true });
    fs.cpSync(generated, `${out}/include/lab`, { recursive: true, filter: (file) => !file.endsWith('.c') });
    const headers = hashFiles(`${out}/include`, ...filesIn('assets/guest').filter((file) => file.endsWith('.h')));
    /** @param {string[]} sources */
    const objects = async (sources) => {
      const built = [];
      for (const source of sources.filter((file) => /\.c(pp)?$/.test(file))) built.push(await compile(source, out, headers));
      return built;
    };
    const linkedAlways = [`${GLUE}/start.c`, `${GLUE}/files.c`, 'assets/guest/gate.c'];
    const exceptions = `${GLUE}/exceptions.cpp`;
    const onNeed = [...filesIn(generated), ...filesIn(GLUE)].filter((file) => !linkedAlways.includes(file) && file !== exceptions);
    fs.mkdirSync(`${out}/lib`);
    await Promise.all([
      objects(linkedAlways).then((built) => joinObjects(`${out}/lib/start.o`, built)),
      objects(filesIn('assets/guest/sanitizer')).then((built) => joinObjects(`${out}/lib/sanitizer.o`, built)),
      objects([exceptions]).then((built) => joinObjects(`${out}/lib/exceptions.o`, built)),
      objects(onNeed).then((built) => run(tool('llvm-ar'), 'qcs', `${out}/lib/liblab.a`, ...built)),
    ]);
  });

/** @param {string} joined @param {string[]} objects */
const joinObjects = (joined, objects) => run(tool('wasm-ld'), '-mwasm64', '--relocatable', '-o', joined, ...objects);

/** @param {string} source @param {string} lab @param {string} headers A hash of all that it may include. */
async function compile(source, lab, headers) {
  const name = `${path.basename(source)}.o`;
  const language = source.endsWith('.cpp') ? ['-fwasm-exceptions', '-mllvm', '-wasm-use-legacy-eh'] : [];
  const includes = [`--sysroot=${emscripten}`, `-I${lab}/include/lab`, '-Xclang', '-iwithsysroot/include/compat'];
  const place = source.startsWith('assets/') ? source : path.basename(source);
  const folder = await cached(`objects/${place}`, hash(version, headers, fs.readFileSync(source)), (out) =>
    run(tool('clang'), '--no-default-config', ...COMPILE, ...language, ...includes, '-c', source, '-o', `${out}/${name}`),
  );
  return `${folder}/${name}`;
}
