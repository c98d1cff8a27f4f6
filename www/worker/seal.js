// Takes from a worker all that reaches beyond it. A Python program can name anything in its worker's scope.

/** A list of what stays, so that an interface which a browser adds tomorrow is gone too. */
const KEPT = new Set(
  `AggregateError Array ArrayBuffer Atomics BigInt BigInt64Array BigUint64Array Boolean DataView Date Error EvalError
  FinalizationRegistry Float16Array Float32Array Float64Array Function Infinity Int16Array Int32Array Int8Array Intl Iterator
  JSON Map Math NaN Number Object Promise Proxy RangeError ReferenceError Reflect RegExp Set SharedArrayBuffer String Symbol
  SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet WebAssembly
  decodeURI decodeURIComponent encodeURI encodeURIComponent globalThis isFinite isNaN parseFloat parseInt undefined

  DOMException DedicatedWorkerGlobalScope Event EventTarget MessageChannel MessageEvent MessagePort TextDecoder TextEncoder URL
  WorkerGlobalScope atob btoa clearInterval clearTimeout console constructor crypto name onmessage performance postMessage
  queueMicrotask self setInterval setTimeout structuredClone

  python_glue wasm_bindgen worker_glue`.split(/\s+/),
);

export function seal() {
  for (let scope = globalThis; scope !== EventTarget.prototype; scope = Object.getPrototypeOf(scope)) {
    for (const name of Object.getOwnPropertyNames(scope)) {
      if (!KEPT.has(name)) Reflect.deleteProperty(scope, name);
    }
  }
}
