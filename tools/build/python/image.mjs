// `image.mjs FOLDER` starts Python from the modules in FOLDER, imports what most programs need, and saves the heap.
// It also writes the text of the module that forwards Pyodide's system calls to the lab's own.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';

const GUEST = 'assets/guest/python/mpilab_guest';
/** Only here does Python read Emscripten's file system. */
const NEEDED_TO_START = /^(__syscall_|fd_|clock_|emscripten_(resize_heap|date_now|get_now)|_abort_js|exit|proc_exit)/;
/** @type {Record<string, string>} */
const TYPES = { i: 'i32', p: 'i32', j: 'i64', d: 'f64' };

const [folder, script, libraryIndex] = process.argv.slice(2);
const read = (/** @type {string} */ name) => fs.readFileSync(path.join(folder, name));
const library = read('library.bin');
const names = fs.readdirSync(folder).filter((name) => name.endsWith('.wasm'));
const modules = Object.fromEntries(names.map((name) => [path.parse(name).name, new WebAssembly.Module(read(name))]));

/** @type {Record<string, { sig: string }>} */
let imports = {};
const { instantiate } = vm.runInThisContext(`${fs.readFileSync(script, 'utf8')};python_glue`);
const { emscripten, lab, loaded, layout } = await instantiate(modules, (/** @type {typeof imports} */ original) => ({
  ...Object.fromEntries(Object.entries((imports = original)).filter(([name]) => NEEDED_TO_START.test(name))),
  // Each run draws its own seeds.
  random_get: () => 0,
  /** @param {number} into @param {number} start @param {number} length */
  mpilab_read_library: (into, start, length) => emscripten.HEAPU8.set(library.subarray(start, start + length), into),
}));

emscripten.FS.mkdirTree('/lib/mpilab_guest');
emscripten.FS.writeFile('/lib/python314.zip', fs.readFileSync('node_modules/pyodide/python_stdlib.zip'));
emscripten.FS.writeFile('/lib/library.json', fs.readFileSync(libraryIndex));
for (const name of fs.readdirSync(GUEST)) emscripten.FS.writeFile(`/lib/mpilab_guest/${name}`, fs.readFileSync(`${GUEST}/${name}`));
for (const [name, exports] of Object.entries(loaded)) {
  emscripten._PyImport_AppendInittab(emscripten.stringToNewUTF8(name), emscripten.getFunctionAddress(exports[`PyInit_${name.split('.').pop()}`]));
}
if (lab.mpilab_python_prepare() !== 0) throw new Error('Python did not start');

emscripten.HEAPU8.fill(0, emscripten._emscripten_stack_get_end(), emscripten._emscripten_stack_get_base());
fs.writeFileSync(path.join(folder, 'image.bin'), emscripten.HEAPU8.subarray(0, emscripten._sbrk(0)));
fs.writeFileSync(path.join(folder, 'layout.txt'), layout);
const forwarded = WebAssembly.Module.imports(modules.pyodide).filter(({ name, kind }) => kind === 'function' && (lab[name] ?? lab[`__wasi_${name}`]));
const table = `(table (export "table") ${forwarded.length} funcref)`;
fs.writeFileSync(path.join(folder, 'forwarder.wat'), `(module ${table}\n${forwarded.map(forward).join('\n')})`);

/** @param {{ name: string }} forwarded @param {number} slot */
function forward({ name }, slot) {
  const [result, ...parameters] = imports[name].sig;
  const type = `(param ${parameters.map((letter) => TYPES[letter]).join(' ')}) (result ${TYPES[result] ?? ''})`;
  const values = parameters.map((_, index) => `(local.get ${index})`).join(' ');
  // Pyodide's constructors run before the slot is filled. The image replaces all that they do.
  const idle = `(func $idle${slot} ${type} ${TYPES[result] ? `(${TYPES[result]}.const 0)` : ''}) (elem (i32.const ${slot}) $idle${slot})`;
  return `${idle} (func (export "${name}") ${type} (call_indirect ${type} ${values} (i32.const ${slot})))`;
}
