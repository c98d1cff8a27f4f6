// The compiler's worker. Its first message says where the Rust side is; the others are orders for it.
/* global wasm_bindgen */
export { loadLlvm } from './compiler/llvm.js';

/** @typedef {{ serve(order: Uint8Array, post: (reply: Uint8Array) => void): Promise<void> }} Exports */

/** @type {Promise<Exports> | undefined} */
let started;

/** @param {string[]} addresses @returns {Promise<Exports>} */
async function start([script, module]) {
  importScripts(script);
  // @ts-expect-error The script above defines it.
  const exports = wasm_bindgen;
  await exports({ module_or_path: module });
  return exports;
}

/** A text tells the page that the worker is beyond use. @param {unknown} reason */
const fail = (reason) => postMessage(String(reason));

onunhandledrejection = ({ reason }) => fail(reason);
onmessage = ({ data }) => {
  if (started) started.then((rust) => rust.serve(data, (reply) => postMessage(reply, { transfer: [reply.buffer] })));
  else started = start(data);
};
