// What the parts of the OpenMP library share. It carries out what `src/guest/openmp/` decides.
//
// clang calls the functions named `__kmpc_`. Their first two parameters say where, and on which thread.
#pragma once

#include "../races/races.h"
#include "../threads/threads.h"

typedef const struct {
    int reserved, flags;
} *Location;

// As `src/guest/openmp/calls.rs` numbers them.
enum Wait { BARRIER, LAST_BARRIER, END, CHILDREN, GROUP, DEPENDENCES, AFTER_TASK, FIRST_TEAM };
enum Note { AWAITS_LOCK, HAS_LOCK, SHARE_DONE };
enum Control {
    THREADS, DYNAMIC, ACTIVE_LEVELS, THREAD_LIMIT, SCHEDULE, CHUNK, LEVEL, ACTIVE_LEVEL, TEAM_SIZE, ANCESTOR, CORES,
    CANCELLATION, HIGHEST_PRIORITY, STACK_BYTES, SUPPORTED_LEVELS,
};
enum { IS_CANCELLED = 1, IS_TEAM = 2 };

// What `mpilab_omp_share` and `mpilab_omp_part` write.
typedef struct {
    long long first, length, stride, is_last;
} Share;

typedef struct {
    uintptr_t address;
    size_t length;
    uint8_t kind;
} Dependence;

// The library's side of a task, explicit or implicit.
typedef struct Context {
    struct Context *parent, *beneath;
    struct Group *group;
    // The task itself, and each child that has not ended.
    int holders;
    char is_final;
    // What the race checker was told about its children's dependences, and must forget with it.
    const void **keys;
    size_t key_count;
} Context;

// Of the `teams` construct.
typedef struct {
    int number, others;
} League;

// It lies on the master's stack.
typedef struct {
    void *body;
    // The words that `body` takes, after two for the thread.
    uintptr_t *words;
    int count, size, site;
    League league;
    void *copied;
    // An object for the race checker.
    char order;
} Team;

// A thread's place in a team.
typedef struct Member {
    struct Member *outer;
    Team *team;
    int number;
    Context *task, implicit;
    // What clauses ask of its next region.
    int wanted_threads, wanted_teams, wanted_limit;
    // Of the loop whose chunks it asks for.
    uint64_t lower, iterations;
} Member;

extern int mpilab_omp_is_recorded;

Member *mpilab_omp_initial_member(void);
static inline Member *self(void) { return mpilab_self->openmp ?: mpilab_omp_initial_member(); }

// A team of one has no races, and tells the checker nothing.
static inline int is_watched_team(const Member *member) { return mpilab_seeks_races && member->team->size > 1; }

static inline void note(enum Note note) {
    if (mpilab_omp_is_recorded) mpilab_omp_note(note);
}

static inline void *allocated(void *memory) {
    if (!memory) mpilab_fault("OpenMP: out of memory");
    return memory;
}

// Runs tasks until the wait is over. A thread that waits for a team gets that, as `mpilab_omp_wait` gives it.
long long mpilab_omp_work_until(enum Wait wait, const Dependence *dependences, int count);
void mpilab_omp_barrier(enum Wait wait);
void mpilab_omp_forget_keys(Context *task);
