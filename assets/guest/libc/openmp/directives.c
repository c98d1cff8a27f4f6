// What clang calls for OpenMP's regions, loops and synchronisation, for a team of one thread.
#include "../lab.h"
#include <stdarg.h>

typedef void *Location;

extern int mpilab_parallel_level;

// A region is a function with one parameter for each variable that it shares, and a call must match it exactly.
// `WITH_8(each, 0)` is `, each(0)` up to `, each(7)`; `CASES(8)` serves the eight counts from 8 on.
#define WITH_0(each, from)
#define WITH_1(each, from) WITH_0(each, from), each(from + 0)
#define WITH_2(each, from) WITH_1(each, from), each(from + 1)
#define WITH_3(each, from) WITH_2(each, from), each(from + 2)
#define WITH_4(each, from) WITH_3(each, from), each(from + 3)
#define WITH_5(each, from) WITH_4(each, from), each(from + 4)
#define WITH_6(each, from) WITH_5(each, from), each(from + 5)
#define WITH_7(each, from) WITH_6(each, from), each(from + 6)
#define WITH_8(each, from) WITH_7(each, from), each(from + 7)
#define FIRST_0(each)
#define FIRST_8(each) FIRST_0(each) WITH_8(each, 0)
#define FIRST_16(each) FIRST_8(each) WITH_8(each, 8)
#define FIRST_24(each) FIRST_16(each) WITH_8(each, 16)
#define FIRST_32(each) FIRST_24(each) WITH_8(each, 24)
#define FIRST_40(each) FIRST_32(each) WITH_8(each, 32)
#define FIRST_48(each) FIRST_40(each) WITH_8(each, 40)
#define FIRST_56(each) FIRST_48(each) WITH_8(each, 48)
#define TYPE(index) void *
#define VALUE(index) shared[index]
#define CASE(from, more)                                                                      \
    case from + more:                                                                         \
        ((void (*)(int *, int * FIRST_##from(TYPE) WITH_##more(TYPE, from)))region)(          \
            &thread, &thread FIRST_##from(VALUE) WITH_##more(VALUE, from));                   \
        break;
#define CASES(from) \
    CASE(from, 0) CASE(from, 1) CASE(from, 2) CASE(from, 3) CASE(from, 4) CASE(from, 5) CASE(from, 6) CASE(from, 7)

// What a clause asks of the next region, which an `if` clause may yet leave to one thread.
static int wanted_threads;

void __kmpc_push_num_threads(Location, int, int threads) { wanted_threads = threads; }
void __kmpc_push_num_teams(Location, int, int teams, int) { wanted_threads = teams; }

void __kmpc_fork_call(Location, int count, void (*region)(void), ...) {
    if (wanted_threads > 1) mpilab_more_threads();
    void *shared[count + 1];
    int thread = 0;
    va_list arguments;
    va_start(arguments, region);
    for (int index = 0; index < count; index++) shared[index] = va_arg(arguments, void *);
    va_end(arguments);
    mpilab_parallel_level++;
    switch (count) {
        CASES(0) CASES(8) CASES(16) CASES(24) CASES(32) CASES(40) CASES(48) CASES(56)
    default:
        unsupported("a parallel region that uses more than 63 outer variables");
    }
    mpilab_parallel_level--;
}

__attribute__((alias("__kmpc_fork_call"))) typeof(__kmpc_fork_call) __kmpc_fork_teams;

void __kmpc_serialized_parallel(Location, int) { wanted_threads = 0, mpilab_parallel_level++; }
void __kmpc_end_serialized_parallel(Location, int) { mpilab_parallel_level--; }

// The one thread is first everywhere, and never waits.
#define NOTHING(name, ...) \
    void __kmpc_##name(Location __VA_OPT__(,) __VA_ARGS__) {}
#define ANSWER(name, value, ...) \
    int __kmpc_##name(Location __VA_OPT__(,) __VA_ARGS__) { return value; }

ANSWER(global_thread_num, 0)
ANSWER(master, 1, int)
ANSWER(masked, filter == 0, int, int filter)
ANSWER(single, 1, int)
ANSWER(reduce, 1, int, int, size_t, void *, void *, void *)
ANSWER(reduce_nowait, 1, int, int, size_t, void *, void *, void *)
ANSWER(cancel, 0, int, int)
ANSWER(cancellationpoint, 0, int, int)
ANSWER(cancel_barrier, 0, int)
NOTHING(push_proc_bind, int, int)
NOTHING(barrier, int)
NOTHING(flush)
NOTHING(end_master, int)
NOTHING(end_masked, int)
NOTHING(end_single, int)
NOTHING(copyprivate, int, size_t, void *, void *, int)
NOTHING(critical, int, void *)
NOTHING(critical_with_hint, int, void *, int)
NOTHING(end_critical, int, void *)
NOTHING(ordered, int)
NOTHING(end_ordered, int)
NOTHING(end_reduce, int, void *)
NOTHING(end_reduce_nowait, int, void *)
NOTHING(for_static_fini, int)
NOTHING(dispatch_deinit, int)
NOTHING(doacross_init, int, int, void *)
NOTHING(doacross_wait, int, void *)
NOTHING(doacross_post, int, void *)
NOTHING(doacross_fini, int)

// The thread gets all iterations as one chunk. A dynamic loop asks until there is none, and is set up just before
// it first asks, so loops inside it can share this state.
static struct {
    int is_untaken;
    uint64_t lower, upper, stride;
} loop;

#define LOOPS(suffix, Index)                                                                                       \
    void __kmpc_for_static_init_##suffix(Location, int, int, int *is_last, Index *lower, Index *upper,             \
                                         Index *stride, Index, Index) {                                            \
        *is_last = 1;                                                                                              \
        *stride = *upper - *lower + 1;                                                                             \
    }                                                                                                              \
    void __kmpc_dispatch_init_##suffix(Location, int, int, Index lower, Index upper, Index stride, Index) {        \
        loop = (typeof(loop)){1, lower, upper, stride};                                                            \
    }                                                                                                              \
    int __kmpc_dispatch_next_##suffix(Location, int, int *is_last, Index *lower, Index *upper, Index *stride) {    \
        if (!loop.is_untaken) return 0;                                                                            \
        loop.is_untaken = 0;                                                                                       \
        *lower = loop.lower, *upper = loop.upper, *stride = loop.stride;                                           \
        return *is_last = 1;                                                                                       \
    }                                                                                                              \
    NOTHING(dispatch_fini_##suffix, int)

LOOPS(4, int32_t)
LOOPS(4u, uint32_t)
LOOPS(8, int64_t)
LOOPS(8u, uint64_t)
