// Enters a guest and lets it wait, in whichever way the browser and the transport allow.
import { Threads, leaveRoutine } from './threads.js';

/** @typedef {Record<string, any>} Exports */

const [RUNNING, UNWINDING, REWINDING] = [0, 1, 2];
/** A page of a paged guest is a multiple of this. */
const PIECE = 4096;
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
    this.threads = names.includes('mpilab_run_thread') ? new Threads(this.enter.bind(this)) : undefined;
    const needsStacks = suspends || Boolean(this.threads) || names.includes('mpilab_resume_call');
    this.hasStacks = Boolean(Suspending) && !this.unwinds && needsStacks;
    this.memory = memory;
    /** The thread for which the guest is unwinding. @type {number | undefined} */
    this.next = undefined;
    this.wait = () => untilWoken(seat, gate.wait);
    let [stacks, mostStacks] = [0, 0];
    const onFreshStack = async () => {
      if (++stacks > mostStacks) gate.deepen();
      mostStacks = Math.max(mostStacks, stacks);
      // Each stack starts from the event loop, so that their JavaScript frames do not pile up.
      await null;
      try {
        await promising(this.exports.mpilab_resume_call)();
      } finally {
        stacks--;
      }
    };
    const unwindFor = (/** @type {number} */ next) => {
      if (this.exports.mpilab_unwinding.value === RUNNING) this.next = next;
      this.turnAround();
    };
    const mpilab = {
      ...gate,
      ...(this.unwinds && { wait: () => this.turnAround() }),
      hand_over: this.hasStacks ? new Suspending((/** @type {number} */ next) => this.threads?.handOver(next)) : unwindFor,
      leave_routine: leaveRoutine,
      on_fresh_stack: this.hasStacks ? new Suspending(onFreshStack) : () => this.exports.mpilab_resume_call(),
    };
    /** @type {Exports} */
    this.exports = new WebAssembly.Instance(module, { env: { memory }, mpilab }).exports;
    /** @type {number} */
    this.savedStart = this.exports.mpilab_saved_end?.value;
  }

  turnAround() {
    const state = this.exports.mpilab_unwinding;
    state.value = state.value === REWINDING ? RUNNING : UNWINDING;
  }

  run() {
    return this.threads ? this.threads.run() : this.enter('_start');
  }

  /** Runs an export on a stack of its own. @param {string} name @param {number[]} values */
  async enter(name, ...values) {
    const { [name]: entry, mpilab_unwinding: state } = this.exports;
    if (!this.unwinds) return (this.hasStacks ? promising(entry) : entry)(...values);
    try {
      for (;;) {
        const result = entry(...values);
        if (state.value !== UNWINDING) return result;
        await (this.next === undefined ? this.wait() : this.handOverUnwound(this.next));
        state.value = REWINDING;
      }
    } catch (thrown) {
      throw state.value === UNWINDING ? Object.assign(Object(thrown), { message: 'cannot unwind' }) : thrown;
    }
  }

  /** All threads unwind into the same place, so each takes its frames from there meanwhile. @param {number} next */
  async handOverUnwound(next) {
    const { mpilab_saved_end: end, mpilab_unwinding: state } = this.exports;
    const [top, frames] = [end.value, this.savedPieces(end.value).map((piece) => piece.slice())];
    [end.value, state.value, this.next] = [this.savedStart, RUNNING, undefined];
    await this.threads?.handOver(next);
    this.savedPieces(top).forEach((piece, index) => piece.set(frames[index]));
    end.value = top;
  }

  /** The saved frames up to this address. A paged guest says where each piece lies. @param {number} top */
  savedPieces(top) {
    const starts = Array.from({ length: Math.ceil((top - this.savedStart) / PIECE) }, (_, index) => this.savedStart + index * PIECE);
    return starts.map((start) => {
      const place = (this.exports.mpilab_place?.(start) ?? start) >>> 0;
      return new Uint8Array(this.memory.buffer, place, Math.min(PIECE, top - start));
    });
  }
}
