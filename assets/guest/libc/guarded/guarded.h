// Where a program calls a library function `f` that it does not define, and there is a `__lab_f`, it gets that instead:
// see `src/toolchain/c/link/guards.rs`. The library's own calls stay as they are.
// A guard stops at NULL, and tells the sanitizer of the bytes that the function uses, since the library is not instrumented.
// A file holds the guards of one header, since a program without that header may use its names for variables.
#pragma once
#include "../lab.h"
#include <stdarg.h>
#include <stdio.h>

// What follows the arguments is an expression that checks them.
#define GUARD(result, name, parameters, arguments, ...) \
    result __lab_##name parameters { return (void)(__VA_ARGS__), (name)arguments; }

// For a function whose last parameter is `format`, through the guard of its form with a `va_list`.
#define GUARD_VARIADIC(name, parameters, call) \
    int __lab_##name parameters {              \
        va_list rest;                          \
        va_start(rest, format);                \
        int result = call;                     \
        va_end(rest);                          \
        return result;                         \
    }

#define ALIAS(name, target) __attribute__((alias("__lab_" #target))) typeof(__lab_##target) __lab_##name;

// Its first byte shows that a file has been closed, or a string freed, unset or not yet received.
static inline void file_at(const void *file) { uses(A_FILE, file, 1, READ); }
static inline void string_at(const char *text) { uses(A_STRING, text, 1, USE); }
static inline void reads(const void *start, size_t size) { uses(MEMORY, start, size, READ); }
static inline void writes(const void *start, size_t size) { uses(MEMORY, start, size, WRITE); }
// For a result that the caller may decline with NULL.
#define MAY_WRITE(pointer) writes(pointer, (pointer) ? sizeof *(pointer) : 0)
