// What the lab's additions to the C library share.
#pragma once

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
#include "../sanitizer/shadow.h"
#include <mpilab.h>
#ifdef __cplusplus
}
#endif

// A program may define its own `random` or `fork`, as it may with glibc.
#define WEAK __attribute__((weak))
#define SPACES " \t\n\v\f\r"

// When the rank started, in seconds.
extern double mpilab_started;

// Ends the run, because the lab lacks `what`. Failing the call would lead to a result that no cluster gives.
__attribute__((noreturn)) static inline void unsupported(const char *what) {
    mpilab_unsupported(what);
    __builtin_trap();
}

// What a library call was to be given, as `Needed` numbers it in `src/check/memory/problem.rs`.
enum Needed { A_FILE, A_STRING, MEMORY };

// The library is about to use these bytes for the program. Both modes stop at NULL, which a cluster would crash on.
static inline void uses(enum Needed needed, const void *start, size_t size, enum Access access) {
    if (size && (uintptr_t)start < NULL_REGION) mpilab_null_argument(needed);
    mpilab_check(start, size, access);
}

static inline int is_digit(int letter) { return letter >= '0' && letter <= '9'; }
