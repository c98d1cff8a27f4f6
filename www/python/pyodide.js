// Instantiates Pyodide's module and its extensions. The build and the browser both come through here,
// so that every function and variable lies where the build's image of the heap expects it.
// @ts-expect-error The package declares only its loader, which the lab does not use.
import createEmscriptenModule from 'pyodide/pyodide.asm.mjs';

/** @typedef {((...args: any[]) => unknown) & { sig?: string }} Import `sig` has a letter for the result, then for each argument. */
/** @typedef {Record<string, any>} Emscripten */

/** The only JavaScript of Pyodide's that a program can reach. None of it leads out of the interpreter. */
const KEPT = /^(ffi_\w+_js|_(dlsym|tzset|timegm|mktime|localtime|gmtime)_js|__syscall_(getuid32|umask)_js|clock_res_get|emscripten_get_heap_max|_PyEM_TrampolineCall_JS|_Py_emscripten_runtime)$/;
const ENOSYS = 52;
const LAB = '_mpilab';

/**
 * @param {Record<string, WebAssembly.Module>} modules `pyodide`, and each extension by the name that imports it.
 * @param {(original: Record<string, Import>) => Record<string, unknown>} provide The imports that are to do something.
 * @param {number} [heap] How many bytes the memory must have before the extensions are loaded.
 */
export async function instantiate({ pyodide, ...extensions }, provide, heap = 0) {
  /** What the extensions are linked against. @type {Record<string, Import>} */
  let symbols = {};
  /** @type {Emscripten} */
  const emscripten = await new Promise((resolve, reject) => {
    /** @param {{ env: Record<string, Import> }} imports @param {Function} done */
    const instantiateWasm = (imports, done) => {
      const provided = provide({ ...imports.env });
      symbols = imports.env;
      confine(imports.env);
      Object.assign(imports.env, provided);
      WebAssembly.instantiate(pyodide, imports).then((instance) => done(withOneIdentity(instance), pyodide)).catch(reject);
    };
    createEmscriptenModule({ API: {}, preRun: [], noInitialRun: true, instantiateWasm }).then(resolve, reject);
  });
  if (emscripten.HEAPU8.length < heap && !emscripten._emscripten_resize_heap(heap)) throw new RangeError('out of memory');
  /** @param {string} name @returns {Record<string, Import>} */
  const load = (name) => emscripten.loadWebAssemblyModule(extensions[name], {}, name);
  const lab = load(LAB);
  emscripten.mergeLibSymbols(lab, LAB);
  symbols.PyTraceMalloc_Track = lab.mpilab_count_array;
  const others = Object.keys(extensions).filter((name) => name !== LAB).sort();
  const loaded = { [LAB]: lab, ...Object.fromEntries(others.map((name) => [name, load(name)])) };
  return { emscripten, lab, loaded, layout: `${emscripten._sbrk(0)} ${emscripten.wasmTable.length}` };
}

/**
 * Emscripten finds a function's address by looking for its export in the table, where WebKit has put another object.
 * Both are named by the function's index. @param {WebAssembly.Instance} instance
 */
function withOneIdentity(instance) {
  const table = /** @type {WebAssembly.Table} */ (instance.exports.__indirect_function_table);
  const exported = new Map(Object.values(instance.exports).filter((it) => typeof it === 'function').map((it) => [it.name, it]));
  for (let slot = 1; slot < table.length; slot++) {
    const same = exported.get(table.get(slot)?.name);
    if (same && same !== table.get(slot)) table.set(slot, same);
  }
  return instance;
}

/** Makes every other import fail, in the way that its callers expect. @param {Record<string, Import>} imports */
function confine(imports) {
  /** Equal imports share one slot of the function table, which is slow to fill. @type {Record<string, Import>} */
  const refusals = {};
  for (const [name, original] of Object.entries(imports)) {
    if (typeof original !== 'function' || KEPT.test(name)) continue;
    const { sig } = original;
    const result = refusal(name, sig?.[0]);
    imports[name] = refusals[`${sig} ${result}`] ??= Object.assign(() => result, { sig });
  }
}

/** @param {string} name @param {string} [type] */
function refusal(name, type) {
  if (/^(fd|environ)_/.test(name)) return ENOSYS;
  if (/^(__syscall_|_mmap_js|_setitimer_js|_emscripten_system|get(addr|name)info)/.test(name)) return -ENOSYS;
  return type === 'e' ? null : type === 'j' ? 0n : 0;
}
