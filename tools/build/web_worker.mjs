// Enough of a browser's workers, on Node's threads, for the build to run lessons on the site's own runner.
import vm from 'node:vm';
import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';

export class WebWorker {
  /** @type {((event: { data: unknown }) => void) | undefined} */
  onmessage;

  /** @param {string} script @param {string} name */
  constructor(script, name) {
    this.thread = new Worker(import.meta.filename, { workerData: { script, name } });
    this.thread.on('message', (data) => this.onmessage?.({ data }));
  }

  /** @param {unknown} data @param {import('node:worker_threads').MessagePort[]} ports */
  postMessage(data, ports) {
    this.thread.postMessage({ data, ports }, ports);
  }
}

if (!isMainThread) {
  /** @type {{ name: string, postMessage(message: unknown, ports: []): void, onmessage?(event: unknown): void }} */
  const scope = { name: workerData.name, postMessage: (message, ports) => parentPort?.postMessage(message, ports) };
  Object.assign(globalThis, { self: scope, name: scope.name });
  // As in a browser, where the worker's seal stops.
  Object.setPrototypeOf(globalThis, EventTarget.prototype);
  parentPort?.on('message', (event) => scope.onmessage?.(event));
  vm.runInThisContext(workerData.script);
}
