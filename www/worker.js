// The start of the job worker and of each rank worker. It follows runner.bindgen.js in one blob.
import { seal } from './worker/seal.js';

export { Executable, suspending, turn, wake } from './worker/guest.js';

/** The runner's own memory. @type {OuterBytes} */
let own;
/** @type {unknown} */
let port;

/** Below this many bytes a loop is quicker than making a view. */
const FEW = 48;

/** The bytes of a memory that may grow, for `transport::OuterBytes`. */
export class OuterBytes {
  #bytes = new Uint8Array(0);

  /** @param {{ buffer: ArrayBuffer }} owner */
  constructor(owner) {
    this.owner = owner;
  }

  view() {
    // Growing empties the old view.
    if (this.#bytes[0] === undefined) this.#bytes = new Uint8Array(this.owner.buffer);
    return this.#bytes;
  }

  size() {
    return this.view().length;
  }

  /** @param {number} offset @param {number} address @param {number} length */
  read(offset, address, length) {
    copy(this.view(), offset, own.view(), address, length);
  }

  /** @param {number} offset @param {number} address @param {number} length */
  write(offset, address, length) {
    copy(own.view(), address, this.view(), offset, length);
  }
}

/** WebKit refuses it, as it has two memories. @type {WebAssembly.Module | false | undefined} */
let copier;

/** @param {WebAssembly.Memory} shared @param {Uint8Array<ArrayBuffer>} code Of the copier. */
export function sharedBytes(shared, code) {
  copier ??= WebAssembly.validate(code) && new WebAssembly.Module(code);
  const memories = { own: /** @type {WebAssembly.Memory} */ (own.owner), shared };
  return Object.assign(new OuterBytes(shared), copier && new WebAssembly.Instance(copier, { memories }).exports);
}

/** @param {Uint8Array} from @param {number} start @param {Uint8Array} to @param {number} at @param {number} length */
function copy(from, start, to, at, length) {
  if (length > FEW) to.set(new Uint8Array(from.buffer, start, length), at);
  else for (let index = 0; index < length; index++) to[at + index] = from[start + index];
}

export function home() {
  return port;
}

/** What a Python rank boots from; null in other workers. @type {unknown} */
let parts;

export function pythonParts() {
  return parts;
}

/**
 * The first message has the runner's module, whose `main` then listens at home. A rank worker gets a port with it.
 * @param {{ initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory } }} bindings
 */
export function start(bindings) {
  seal();
  // A trap deep in a library gets its line from the program's own frame further out.
  Reflect.set(Error, 'stackTraceLimit', 64);
  self.onmessage = (/** @type {MessageEvent} */ { data: [module, given], ports }) => {
    parts = given;
    port = ports[0] ?? self;
    own = new OuterBytes(bindings.initSync({ module }).memory);
  };
}
