// What the lab's additions to the C library share.
#pragma once

#define _GNU_SOURCE
#include <errno.h>
#include <mpilab.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// A program may define its own `random` or `fork`, as it may with glibc.
#define WEAK __attribute__((weak))

// When the rank started, in seconds.
extern double mpilab_started;

// Notes that the lab lacks `what`, and fails as a system call does.
static inline int unsupported(const char *what) {
    mpilab_unsupported(what);
    errno = ENOSYS;
    return -1;
}
