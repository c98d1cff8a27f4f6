// One rank's interpreter, for `job::python`. Each run starts from the image of the heap that the build made.
import { instantiate } from './pyodide.js';

export { instantiate };

/** @typedef {import('./pyodide.js').Import} Import */

/**
 * @param {Record<string, any>} parts The bundle's files: NAME.wasm compiled, and the others as blobs.
 * @param {Record<string, unknown>} gate
 */
export async function boot(parts, gate) {
  const read = async (/** @type {string} */ name) => new Uint8Array(await parts[name].arrayBuffer());
  const reading = Promise.all([read('image.bin'), read('library.bin'), parts['layout.txt'].text()]);
  const compiled = Object.entries(parts).filter(([name]) => name.endsWith('.wasm'));
  const { forwarder, ...modules } = Object.fromEntries(compiled.map(([name, module]) => [name.slice(0, -'.wasm'.length), module]));
  // System calls may wait, which they cannot beneath a JavaScript frame.
  const { table, ...systemCalls } = new WebAssembly.Instance(forwarder).exports;

  const { emscripten, lab, layout } = await instantiate(modules, (original) => ({
    ...systemCalls,
    ...Object.fromEntries(Object.entries(gate).map(([name, entry]) => [`mpilab_gate_${name}`, entry])),
    mpilab_resize_heap: original.emscripten_resize_heap,
    /** @param {number} into @param {number} start @param {number} length */
    mpilab_read_library: (into, start, length) => emscripten.HEAPU8.set(library.subarray(start, start + length), into),
  }), parts['image.bin'].size);
  Object.keys(systemCalls).forEach((name, slot) => /** @type {WebAssembly.Table} */ (table).set(slot, lab[name] ?? lab[`__wasi_${name}`]));
  const [image, library, expected] = await reading;
  if (layout !== expected) throw new TypeError(`Python was built for the layout ${expected}, and this browser gives ${layout}`);

  const stack = emscripten.stackSave();
  const reset = () => {
    emscripten.HEAPU8.fill(0, image.length).set(image);
    emscripten.stackRestore(stack);
  };
  reset();
  return { memory: emscripten.memory, entry: lab.mpilab_python_run, reset };
}
