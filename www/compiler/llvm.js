// Runs the module that holds clang and the linker. Rust serves its system calls.

/** @typedef {(name: string, args: number[]) => number} Serve */
/**
 * @typedef {object} Exports The globals come from `tools/build/reusable.mjs`.
 * @property {() => void} _start
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Global} stack_pointer
 * @property {WebAssembly.Global} heap_end
 */

const EXIT = Symbol('exit');

/** @param {Blob} bytes */
export async function loadLlvm(bytes) {
  const module = await WebAssembly.compile(await bytes.arrayBuffer());
  /** @type {Serve} */
  let serve;
  /** @param {string} name @returns {(...args: (number | bigint)[]) => number} */
  const systemCall = (name) => (...args) => {
    if (name === 'proc_exit') throw EXIT;
    return serve(name, args.map(Number));
  };
  const wasi = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, systemCall(name)]));
  const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: wasi });
  const { _start, memory, stack_pointer, heap_end } = /** @type {Exports} */ (instance.exports);
  // The stack comes first, then the data, then the heap.
  const stackTop = stack_pointer.value;
  const data = new Uint8Array(memory.buffer).slice(stackTop);
  return {
    /** Runs one command to its end. @param {Serve} server */
    start(server) {
      serve = server;
      new Uint8Array(memory.buffer).set(data, stackTop);
      stack_pointer.value = stackTop;
      heap_end.value = stackTop + data.length;
      try {
        _start();
      } catch (thrown) {
        if (thrown !== EXIT) throw thrown;
      }
    },
    size: () => memory.buffer.byteLength,
    /** @param {number} address @param {Uint8Array} into */
    read: (address, into) => into.set(new Uint8Array(memory.buffer, address, into.length)),
    /** @param {number} address @param {Uint8Array} content */
    write: (address, content) => new Uint8Array(memory.buffer).set(content, address),
  };
}
