// Loops, sections, `single` and `masked`. clang counts a loop's iterations in steps of 1.
#include "openmp.h"
#include <omp.h>

// clang's numbers for schedules. An ordered loop adds to them, and modifiers take the high bits.
enum {
    STATIC_CHUNKED = 33, STATIC, DYNAMIC_CHUNKED, GUIDED_CHUNKED, RUNTIME, AUTO, STATIC_SIMD = 45,
    ORDERED = 32, DISTRIBUTE_CHUNKED = 91, DISTRIBUTE, WITHOUT_MODIFIERS = 0xff,
};
// In the flags of a location.
enum { IN_SECTIONS = 0x400, IN_DISTRIBUTE = 0x800 };
// The race checker keeps an object for each iteration of a doacross loop, and past so many uses them again.
enum { CROSSINGS = 1 << 12 };

static void begin_work(enum RaceWork work, const void *upper) {
    if (is_watched_team(self())) mpilab_race_work(work, upper);
}

static void end_work(void) {
    if (is_watched_team(self())) mpilab_race_work_done();
}

static Share static_share(Location where, int schedule, uint64_t iterations, int64_t chunk, const void *upper) {
    Share share;
    League league = self()->team->league;
    int are_sections = where->flags & IN_SECTIONS;
    schedule &= WITHOUT_MODIFIERS;
    chunk = schedule == STATIC || schedule == DISTRIBUTE ? 0 : chunk;
    if (schedule >= DISTRIBUTE_CHUNKED) {
        mpilab_omp_part(iterations, chunk, league.others + 1, league.number, &share.first);
    } else {
        mpilab_omp_share(iterations, chunk, are_sections, &share.first);
        begin_work(are_sections ? RACE_SECTIONS : RACE_LOOP, are_sections ? upper : NULL);
    }
    return share;
}

void __kmpc_for_static_fini(Location where, int) {
    if (where->flags & IN_DISTRIBUTE) return;
    end_work();
    note(SHARE_DONE);
}

static void begin_loop(int schedule, uint64_t lower, uint64_t iterations, int64_t chunk) {
    static const char kinds[ORDERED] = {
        [STATIC_CHUNKED % ORDERED] = omp_sched_static, [STATIC % ORDERED] = omp_sched_static,
        [STATIC_SIMD % ORDERED] = omp_sched_static,    [DYNAMIC_CHUNKED % ORDERED] = omp_sched_dynamic,
        [GUIDED_CHUNKED % ORDERED] = omp_sched_guided, [AUTO % ORDERED] = omp_sched_auto,
    };
    Member *member = self();
    member->lower = lower;
    member->iterations = iterations;
    schedule &= WITHOUT_MODIFIERS;
    int plain = schedule % ORDERED;
    mpilab_omp_loop(iterations, kinds[plain], plain == STATIC % ORDERED ? 0 : chunk, schedule > 2 * ORDERED);
    begin_work(RACE_LOOP, NULL);
}

#define LOOPS(suffix, Index, Step)                                                                                  \
    static uint64_t count_##suffix(Index lower, Index upper) {                                                      \
        return upper < lower ? 0 : (uint64_t)upper - (uint64_t)lower + 1;                                           \
    }                                                                                                               \
    void __kmpc_for_static_init_##suffix(Location where, int, int schedule, int *is_last, Index *lower,             \
                                         Index *upper, Step *stride, Step, Step chunk) {                            \
        Share share = static_share(where, schedule, count_##suffix(*lower, *upper), chunk, upper);                  \
        *is_last = share.is_last;                                                                                   \
        *stride = share.stride ?: 1;                                                                                \
        if (*upper < *lower) return;                                                                                \
        *lower += share.first;                                                                                      \
        *upper = *lower + share.length - 1;                                                                         \
    }                                                                                                               \
    void __kmpc_dispatch_init_##suffix(Location, int, int schedule, Index lower, Index upper, Step, Step chunk) {   \
        begin_loop(schedule, lower, count_##suffix(lower, upper), chunk);                                           \
    }                                                                                                               \
    int __kmpc_dispatch_next_##suffix(Location, int, int *is_last, Index *lower, Index *upper, Step *stride) {      \
        Member *member = self();                                                                                    \
        long long chunk[2];                                                                                         \
        if (!mpilab_omp_chunk(chunk)) return end_work(), 0;                                                         \
        *lower = member->lower + chunk[0];                                                                          \
        *upper = member->lower + chunk[1] - 1;                                                                      \
        *is_last = chunk[1] == member->iterations;                                                                  \
        return *stride = 1;                                                                                         \
    }                                                                                                               \
    void __kmpc_dispatch_fini_##suffix(Location, int) {}

LOOPS(4, int32_t, int32_t)
LOOPS(4u, uint32_t, int32_t)
LOOPS(8, int64_t, int64_t)
LOOPS(8u, uint64_t, int64_t)

void __kmpc_dispatch_deinit(Location, int) {}

void __kmpc_ordered(Location, int) {
    Member *member = self();
    mpilab_omp_ordered();
    if (is_watched_team(member)) mpilab_race_acquire(&member->team->order);
}

void __kmpc_end_ordered(Location, int) {
    if (is_watched_team(self())) mpilab_race_release(&self()->team->order);
}

typedef struct {
    int64_t lower, iterations, step;
} Dimension;

static char crossings[CROSSINGS];

void __kmpc_doacross_init(Location, int, int count, const Dimension *dimensions) {
    long long extents[count];
    for (int index = 0; index < count; index++) extents[index] = dimensions[index].iterations;
    self();
    mpilab_omp_doacross(extents, count);
}

void __kmpc_doacross_wait(Location, int, const long long *indices) {
    long long position = mpilab_omp_cross(indices, 0);
    if (position >= 0 && is_watched_team(self())) mpilab_race_acquire(&crossings[position % CROSSINGS]);
}

void __kmpc_doacross_post(Location, int, const long long *indices) {
    long long position = mpilab_omp_cross(indices, 1);
    if (position >= 0 && is_watched_team(self())) mpilab_race_release(&crossings[position % CROSSINGS]);
}

void __kmpc_doacross_fini(Location, int) {}

int __kmpc_single(Location, int) {
    self();
    if (!mpilab_omp_single()) return 0;
    begin_work(RACE_SINGLE, NULL);
    return 1;
}

void __kmpc_end_single(Location, int) {
    end_work();
    note(SHARE_DONE);
}

void __kmpc_copyprivate(Location, int, size_t, void *variables, void (*copy)(void *to, void *from), int is_source) {
    Team *team = self()->team;
    if (is_source) team->copied = variables;
    mpilab_omp_barrier(BARRIER);
    if (!is_source) copy(variables, team->copied);
    mpilab_omp_barrier(BARRIER);
}

int __kmpc_masked(Location, int, int filter) {
    if (self()->number != filter) return 0;
    begin_work(RACE_MASTER, NULL);
    return 1;
}

int __kmpc_master(Location where, int thread) { return __kmpc_masked(where, thread, 0); }
void __kmpc_end_masked(Location, int) { end_work(); }
void __kmpc_end_master(Location, int) { end_work(); }
