/* What Pyodide imports beside the calls on files, which it shares with C programs. */
#include <mpilab.h>
#include <stddef.h>
#include <stdint.h>

extern long long mpilab_work;

/* The time of every file. */
double mpilab_started;

double emscripten_date_now(void) { return mpilab_clock() * 1e3; }
double emscripten_get_now(void) { return mpilab_clock() * 1e3; }

int clock_time_get(int clock, uint64_t precision, uint64_t *nanoseconds) {
    *nanoseconds = mpilab_nanoseconds();
    return 0;
}

/* Emscripten's own `emscripten_resize_heap`. */
int mpilab_resize_heap(size_t size);

int emscripten_resize_heap(size_t size) { return mpilab_claim_memory(size) && mpilab_resize_heap(size); }

int random_get(void *into, size_t length) { return mpilab_random(into, length); }

void proc_exit(int code) { mpilab_exit(code, mpilab_work); }
void exit(int code) { proc_exit(code), __builtin_trap(); }

void _abort_js(void) { mpilab_fault("abort"); }
