// Gives each thread of a compiled guest a stack of its own. The runtime says whose turn it is.

/** What `pthread_exit` throws through the thread's frames. */
const LEFT = Symbol('left');

/** @returns {never} */
export function leaveRoutine() {
  throw LEFT;
}

export class Threads {
  /** @param {(name: string, ...values: number[]) => Promise<any>} enter Runs one of the guest's exports. */
  constructor(enter) {
    this.enter = enter;
    this.current = 0;
    /** By thread, what resumes one that has handed its turn over. @type {((() => void) | undefined)[]} */
    this.wakers = [];
    /** @type {(thrown: unknown) => void} */
    this.stop = () => {};
  }

  /** A rank ends by a trap, on whichever thread. @returns {Promise<never>} */
  run() {
    return new Promise((_, reject) => {
      this.stop = reject;
      this.live('_start');
    });
  }

  /** @param {number} next @returns {Promise<void>} */
  handOver(next) {
    const turn = new Promise((resolve) => (this.wakers[this.current] = /** @type {() => void} */ (resolve)));
    this.give(next);
    return turn;
  }

  /** @param {number} next */
  give(next) {
    const wake = this.wakers[next];
    this.current = next;
    this.wakers[next] = undefined;
    // A new thread starts once the last one is suspended.
    if (wake) wake();
    else Promise.resolve().then(() => this.live('mpilab_run_thread', next));
  }

  /** @param {string} routine @param {number[]} values */
  async live(routine, ...values) {
    try {
      await this.enter(routine, ...values).catch((thrown) => (thrown === LEFT ? undefined : Promise.reject(thrown)));
      this.give(await this.enter('mpilab_finish_thread'));
    } catch (thrown) {
      this.stop(thrown);
    }
  }
}
