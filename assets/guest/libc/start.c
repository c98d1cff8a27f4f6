// The start and the end of a rank.
#include "lab.h"
#include <stdio.h>

extern char **__environ;
extern long long mpilab_work;
void __wasm_call_ctors(void);
void __funcs_on_exit(void) WEAK;
void __stdio_exit(void) WEAK;
void mpilab_destroy_thread_locals(void) WEAK;
// `src/toolchain/c/link/adapters.rs` makes this call the program's `main`, whatever its parameters.
int mpilab_main(int argc, char **argv, char **environment);

double mpilab_started;
static char *program_name = "";

static int run_program(int argc, char **argv) {
    __wasm_call_ctors();
    return mpilab_main(argc, argv, __environ);
}

// The sanitizer replaces these in check mode.
WEAK void mpilab_check(const void *, size_t, enum Access) {}
WEAK void mpilab_check_bounds(const void *, size_t, enum Access) {}

// `exceptions.cpp` replaces this with one that catches.
WEAK int mpilab_guard(int (*run)(int, char **), int argc, char **argv) { return run(argc, argv); }

void _start(void) {
    mpilab_started = mpilab_clock();
    mpilab_claim_memory(__builtin_wasm_memory_size(0) << 16);
    // The runtime joins the pieces into lines, so nothing is lost when a rank crashes or is stopped.
    setvbuf(stdout, NULL, _IONBF, 0);

    long long size = mpilab_arguments(NULL, 0);
    char text[size + 1];
    mpilab_arguments(text, size);
    int argc = 0;
    for (long long at = 0; at < size; at++) argc += !text[at];
    char *argv[argc + 1];
    for (int index = 0, at = 0; index < argc; at += strlen(text + at) + 1) argv[index++] = text + at;
    argv[argc] = NULL;
    program_name = argc ? argv[0] : program_name;

    exit(mpilab_guard(run_program, argc, argv));
}

_Noreturn void exit(int code) {
    if (mpilab_destroy_thread_locals) mpilab_destroy_thread_locals();
    if (__funcs_on_exit) __funcs_on_exit();
    if (__stdio_exit) __stdio_exit();
    _Exit(code);
}

_Noreturn void __wasi_proc_exit(unsigned code) {
    mpilab_exit(code & 0xff, mpilab_work);
    __builtin_trap();
}

_Noreturn void _abort_js(void) {
    mpilab_fault("abort");
    __builtin_trap();
}

_Noreturn void __assert_fail(const char *condition, const char *file, int line, const char *function) {
    char what[512];
    fprintf(stderr, "%s:%d: %s: Assertion `%s' failed.\n", file, line, function, condition);
    snprintf(what, sizeof what, "assert(%s)", condition);
    mpilab_fault(what);
    __builtin_trap();
}

void _emscripten_get_progname(char *into, int room) { strlcpy(into, program_name, room); }

int emscripten_resize_heap(size_t size) {
    size_t pages = (size >> 16) + 1 - __builtin_wasm_memory_size(0);
    if (mpilab_claim_memory(size) && __builtin_wasm_memory_grow(0, pages) != SIZE_MAX) return 1;
    mpilab_allocation_failed();
    return 0;
}
