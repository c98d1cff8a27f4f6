// In check mode, LLVM's ThreadSanitizer pass turns atomic operations into these calls, which keep their memory orders.
#include "atomics.h"

// Narrow values arrive in a `Passed` whose upper bits may hold anything.
#define UPDATE(bits, Value, Passed, name, result, reads)                                \
    Value __tsan_atomic##bits##_##name(volatile Value *at, Passed value, int order) {   \
        if (reads) mpilab_check_bounds((const void *)at, sizeof *at, USE);              \
        atomically(at, sizeof *at, WRITE, order);                                       \
        Value old = *at;                                                                \
        *at = result;                                                                   \
        return old;                                                                     \
    }

#define ATOMICS(bits, Value, Passed)                                                                                     \
    Value __tsan_atomic##bits##_load(const volatile Value *at, int order) {                                              \
        atomically(at, sizeof *at, READ, order);                                                                         \
        return *at;                                                                                                      \
    }                                                                                                                    \
    void __tsan_atomic##bits##_store(volatile Value *at, Passed value, int order) {                                      \
        atomically(at, sizeof *at, WRITE, of_store(order));                                                              \
        *at = value;                                                                                                     \
    }                                                                                                                    \
    Value __tsan_atomic##bits##_compare_exchange_val(volatile Value *at, Passed expected, Passed value, int order, int otherwise) { \
        mpilab_check_bounds((const void *)at, sizeof *at, READ);                                                         \
        Value old = *at;                                                                                                 \
        int is_expected = old == (Value)expected;                                                                        \
        atomically(at, sizeof *at, is_expected ? WRITE : READ, is_expected ? order : otherwise);                         \
        if (is_expected) *at = value;                                                                                    \
        return old;                                                                                                      \
    }                                                                                                                    \
    UPDATE(bits, Value, Passed, exchange, value, 0)                                                                      \
    UPDATE(bits, Value, Passed, fetch_add, old + value, 1)                                                               \
    UPDATE(bits, Value, Passed, fetch_sub, old - value, 1)                                                               \
    UPDATE(bits, Value, Passed, fetch_and, old & value, 1)                                                               \
    UPDATE(bits, Value, Passed, fetch_or, old | value, 1)                                                                \
    UPDATE(bits, Value, Passed, fetch_xor, old ^ value, 1)                                                               \
    UPDATE(bits, Value, Passed, fetch_nand, ~(old & value), 1)

ATOMICS(8, uint8_t, uint32_t)
ATOMICS(16, uint16_t, uint32_t)
ATOMICS(32, uint32_t, uint32_t)
ATOMICS(64, uint64_t, uint64_t)
ATOMICS(128, unsigned __int128, unsigned __int128)

void __tsan_atomic_thread_fence(int order) {
    if (order != __ATOMIC_RELAXED) mpilab_race_fence();
}

void __tsan_atomic_signal_fence(int order) { (void)order; }
