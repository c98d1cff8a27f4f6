// Runs the module that holds clang and the linker. Rust serves its system calls.

/** @typedef {(name: string, args: number[]) => number} Serve */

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
  /** @type {WebAssembly.Memory} */
  let memory;
  return {
    /** Runs one command to its end. @param {Serve} server */
    start(server) {
      serve = server;
      const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi });
      memory = /** @type {WebAssembly.Memory} */ (exports.memory);
      try {
        /** @type {() => void} */ (exports._start)();
      } catch (thrown) {
        if (thrown !== EXIT) throw thrown;
      }
    },
    /** @param {number} address @param {Uint8Array} into */
    read: (address, into) => into.set(new Uint8Array(memory.buffer, address, into.length)),
    /** @param {number} address @param {Uint8Array} content */
    write: (address, content) => new Uint8Array(memory.buffer).set(content, address),
  };
}
