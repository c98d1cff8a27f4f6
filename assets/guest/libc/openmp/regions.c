// Parallel regions, teams and barriers.
#include "openmp.h"
#include <omp.h>
#include <stdarg.h>

// `src/toolchain/c/link/regions.rs` writes this for each program, as a call must match its function exactly.
void mpilab_call_region(void *body, uintptr_t *words, int count);

int mpilab_omp_is_recorded;

static void enter(Member *member, Team *team, int number) {
    *member = (Member){mpilab_self->openmp, team, number, .task = &member->implicit, .implicit.holders = 1};
    mpilab_self->openmp = member;
}

Member *mpilab_omp_initial_member(void) {
    struct Alone {
        Member member;
        Team team;
    } *alone = allocated(malloc(sizeof *alone));
    alone->team = (Team){.size = 1};
    enter(&alone->member, &alone->team, 0);
    mpilab_omp_is_recorded = mpilab_omp_begin();
    return &alone->member;
}

void mpilab_omp_barrier(enum Wait wait) {
    Member *member = self();
    int is_watched = is_watched_team(member);
    if (is_watched) mpilab_race_arrive(member->team);
    mpilab_omp_work_until(wait, NULL, 0);
    if (is_watched) mpilab_race_depart(member->team);
}

void __kmpc_barrier(Location, int) { mpilab_omp_barrier(BARRIER); }

int __kmpc_cancel(Location, int, int kind) { return mpilab_omp_cancel(kind, 1); }
int __kmpc_cancellationpoint(Location, int, int kind) { return mpilab_omp_cancel(kind, 0); }

int __kmpc_cancel_barrier(Location, int) {
    enum { REGION = 1 };
    mpilab_omp_barrier(BARRIER);
    return mpilab_omp_cancel(REGION, 0);
}

// Up to the wait at the region's end. Only the master may use the team once that has begun.
static void take_part(Member *member) {
    Team *team = member->team;
    int is_watched = is_watched_team(member);
    if (is_watched) mpilab_race_enter(team, member->number);
    mpilab_site = team->site;
    mpilab_call_region(team->body, team->words, team->count);
    mpilab_site = team->site;
    if (is_watched) {
        mpilab_omp_barrier(LAST_BARRIER);
        mpilab_omp_forget_keys(&member->implicit);
        mpilab_race_leave(team);
    }
}

static void *serve_teams(void *) {
    Member member;
    for (enum Wait wait = FIRST_TEAM;; wait = END) {
        long long word = mpilab_omp_work_until(wait, NULL, 0);
        mpilab_self->openmp = NULL;
        enter(&member, (Team *)(uintptr_t)(uint32_t)(word - IS_TEAM), word >> 32);
        take_part(&member);
    }
}

static void begin_region(Member *member, Team *team, int wanted) {
    Member *outer = self();
    outer->wanted_threads = 0;
    team->site = mpilab_site;
    team->league = outer->team->league;
    while (!(team->size = mpilab_omp_fork((uintptr_t)team, wanted)))
        mpilab_omp_hire(mpilab_start_thread(serve_teams, NULL, mpilab_omp_get(STACK_BYTES, 0))->number);
    enter(member, team, 0);
    if (is_watched_team(member)) mpilab_race_fork(team);
}

static void end_region(Member *member) {
    mpilab_omp_work_until(END, NULL, 0);
    if (is_watched_team(member)) mpilab_race_rejoin(member->team);
    mpilab_self->openmp = member->outer;
}

// clang's code takes the number of the thread by pointer, only to hand it back.
static int any_thread;
int __kmpc_global_thread_num(Location) { return any_thread; }

#define GATHER(words, count, last_parameter)                                          \
    uintptr_t words[2 + count];                                                       \
    words[0] = words[1] = (uintptr_t)&any_thread;                                     \
    va_list list;                                                                     \
    va_start(list, last_parameter);                                                   \
    for (int index = 0; index < count; index++) words[2 + index] = va_arg(list, uintptr_t); \
    va_end(list)

void __kmpc_push_num_threads(Location, int, int threads) { self()->wanted_threads = threads; }
void __kmpc_push_proc_bind(Location, int, int) {}

void __kmpc_fork_call(Location, int count, void *body, ...) {
    GATHER(words, count, body);
    Team team = {body, words, 2 + count};
    Member member;
    begin_region(&member, &team, self()->wanted_threads);
    take_part(&member);
    end_region(&member);
}

// With `if (0)`, the compiled code calls the body itself between these two.
void __kmpc_serialized_parallel(Location, int) {
    begin_region(allocated(malloc(sizeof(Member))), allocated(calloc(1, sizeof(Team))), 1);
}

void __kmpc_end_serialized_parallel(Location, int) {
    Member *member = self();
    end_region(member);
    free(member->team);
    free(member);
}

static int default_teams, default_limit;

void omp_set_num_teams(int teams) { default_teams = teams > 0 ? teams : default_teams; }
int omp_get_max_teams(void) { return default_teams; }
void omp_set_teams_thread_limit(int threads) { default_limit = threads > 0 ? threads : default_limit; }
int omp_get_teams_thread_limit(void) { return default_limit; }

void __kmpc_push_num_teams(Location, int, int teams, int limit) {
    self()->wanted_teams = teams;
    self()->wanted_limit = limit;
}

void __kmpc_set_thread_limit(Location, int, int limit) { mpilab_omp_set(THREAD_LIMIT, limit, 0); }

// Without a device, gcc runs the teams of a league one after the other.
void __kmpc_fork_teams(Location, int count, void *body, ...) {
    GATHER(words, count, body);
    Member *member = self();
    int teams = member->wanted_teams ?: default_teams, limit = mpilab_omp_get(THREAD_LIMIT, 0);
    mpilab_omp_set(THREAD_LIMIT, member->wanted_limit ?: default_limit, 0);
    member->wanted_teams = member->wanted_limit = 0;
    // In a `target` region, the caller may share its team with others.
    Team alone = {.size = 1, .league.others = teams > 1 ? teams - 1 : 0};
    Member initial;
    for (; alone.league.number <= alone.league.others; alone.league.number++) {
        enter(&initial, &alone, 0);
        mpilab_call_region(body, words, 2 + count);
        mpilab_self->openmp = member;
    }
    mpilab_omp_set(THREAD_LIMIT, limit, 0);
}
