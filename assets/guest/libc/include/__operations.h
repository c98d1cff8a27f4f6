/* Comes before every source on the simulated cluster. It has all that `src/toolchain/c/bitcode/operations.rs` needs to
 * insert its calls. The optimiser inlines them, and keeps the count in a register. */
#pragma once
#pragma clang system_header
#define __COUNTS_OPERATIONS
#ifdef __cplusplus
extern "C" {
#endif

#ifndef __COUNTER
#define __COUNTER extern __inline__ __attribute__((__gnu_inline__, __nodebug__, __nothrow__))
#endif

/* No store of the program's has this type, so none can change it. */
extern _BitInt(64) mpilab_operations;

__COUNTER void mpilab_count(long __operations) { mpilab_operations += __operations; }

/* A small struct would be copied in registers. */
__COUNTER void mpilab_count_bytes(unsigned long __bytes) { mpilab_operations += __bytes / 32 * 16; }

#define __EIGHT(n) {n + 1}, {n + 2}, {n + 3}, {n + 4}, {n + 5}, {n + 6}, {n + 7}, {n + 8}
static const struct {
    void (*__count)(long), (*__count_bytes)(unsigned long);
    struct { long __operations; } __amounts[64];
} __mpilab_counters __attribute__((__used__, __nodebug__, __no_sanitize_address__)) = {
    mpilab_count, mpilab_count_bytes,
    {__EIGHT(0), __EIGHT(8), __EIGHT(16), __EIGHT(24), __EIGHT(32), __EIGHT(40), __EIGHT(48), __EIGHT(56)}};
#undef __EIGHT
#undef __COUNTER

#ifdef __cplusplus
}
#endif
