// Enough of a browser's Worker, on Node's threads, for the build to run lessons on the site's own runner.
import vm from 'node:vm';
import { Worker as Thread, isMainThread, parentPort, workerData } from 'node:worker_threads';

export class WebWorker {
  /** @type {((event: { data: unknown }) => void) | undefined} */
  onmessage;

  /** A worker starts others from its `location`, so that holds the script itself. @param {string} script @param {{ name: string }} options */
  constructor(script, { name }) {
    this.thread = new Thread(import.meta.filename, { workerData: { script, name } });
    this.thread.on('message', (data) => this.onmessage?.({ data }));
  }

  /** @param {unknown} message */
  postMessage(message) {
    this.thread.postMessage(message);
  }

  terminate() {
    void this.thread.terminate();
  }
}

if (!isMainThread) {
  const scope = Object.assign(globalThis, {
    self: globalThis,
    location: { href: workerData.script },
    Worker: WebWorker,
    postMessage: (/** @type {unknown} */ message) => parentPort?.postMessage(message),
  });
  // Still without its name, a rank leaves out the seal: that is made for a browser's scope, and these programs are ours.
  vm.runInThisContext(workerData.script);
  Object.assign(scope, { name: workerData.name });
  parentPort?.on('message', (data) => Reflect.get(scope, 'onmessage')({ data }));
}
