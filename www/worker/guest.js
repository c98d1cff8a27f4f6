// Enters a guest and lets it wait, in whichever way the browser and the transport allow.

/** @typedef {Record<string, any>} Exports */

const [RUNNING, UNWINDING, REWINDING] = [0, 1, 2];
const { Suspending, promising } = /** @type {Exports} */ (WebAssembly);

/** By seat, what gives its guest the next turn. @type {(() => void)[]} */
const wakers = [];

/** @param {number} seat @returns {Promise<void>} */
export const turn = (seat) => new Promise((resolve) => (wakers[seat] = resolve));

/** @param {number} seat */
export const wake = (seat) => wakers[seat]();

/** @param {number} seat @param {() => void} wait */
function untilWoken(seat, wait) {
  const next = turn(seat);
  wait();
  return next;
}

/** @param {number} seat @param {() => void} wait */
export const suspending = (seat, wait) => new Suspending(() => untilWoken(seat, wait));

/** A compiled program. `src/toolchain/c/lower/` has made the exports that this uses. */
export class Executable {
  /** @param {WebAssembly.Module} module @param {WebAssembly.Memory} memory @param {Exports} gate @param {number} seat @param {boolean} suspends */
  constructor(module, memory, gate, seat, suspends) {
    const names = WebAssembly.Module.exports(module).map(({ name }) => name);
    this.unwinds = names.includes('mpilab_unwinding');
    this.hasStacks = Boolean(Suspending) && !this.unwinds && (suspends || names.includes('mpilab_resume_call'));
    this.wait = () => untilWoken(seat, gate.wait);
    const onFreshStack = async () => {
      // Each stack starts from the event loop, so that their JavaScript frames do not pile up.
      await null;
      await promising(this.exports.mpilab_resume_call)();
    };
    const mpilab = {
      ...gate,
      ...(this.unwinds && { wait: () => this.turnAround() }),
      on_fresh_stack: this.hasStacks ? new Suspending(onFreshStack) : () => this.exports.mpilab_resume_call(),
    };
    /** @type {Exports} */
    this.exports = new WebAssembly.Instance(module, { env: { memory }, mpilab }).exports;
  }

  turnAround() {
    const state = this.exports.mpilab_unwinding;
    state.value = state.value === REWINDING ? RUNNING : UNWINDING;
  }

  async run() {
    const { _start, mpilab_unwinding: state } = this.exports;
    if (!this.unwinds) return (this.hasStacks ? promising(_start) : _start)();
    try {
      for (_start(); state.value === UNWINDING; _start()) {
        await this.wait();
        state.value = REWINDING;
      }
    } catch (thrown) {
      throw state.value === UNWINDING ? Object.assign(Object(thrown), { message: 'cannot unwind' }) : thrown;
    }
  }
}
