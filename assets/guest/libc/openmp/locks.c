// Critical sections, locks, and the combining of reductions.
#include "openmp.h"
#include <omp.h>

static void take(void *lock, enum Reason reason, enum How how) {
    if (!mpilab_omp_is_recorded) {
        mpilab_lock(lock, reason, how, NEVER);
    } else if (mpilab_lock(lock, reason, how, AT_ONCE)) {
        self();
        note(AWAITS_LOCK);
        mpilab_lock(lock, reason, how, NEVER);
        note(HAS_LOCK);
    }
}

static void set(void *lock, enum Reason reason, enum How how) {
    take(lock, reason, how);
    mpilab_race_lock(lock);
}

static int test(void *lock, enum Reason reason, enum How how) {
    if (mpilab_lock(lock, reason, how, AT_ONCE)) return 0;
    mpilab_race_lock(lock);
    return 1;
}

static void unset(void *lock) {
    mpilab_race_unlock(lock);
    if (mpilab_unlock(lock)) mpilab_omp_lock_not_held();
}

void __kmpc_critical(Location, int, void *name) { set(name, FOR_CRITICAL, PLAIN); }
void __kmpc_critical_with_hint(Location, int, void *name, int) { set(name, FOR_CRITICAL, PLAIN); }
void __kmpc_end_critical(Location, int, void *name) { unset(name); }

void __kmpc_flush(Location) {
    mpilab_take_turn();
    mpilab_race_fence();
}

// With the answer 1, the compiled code adds the thread's copies to the originals. It has its own barrier afterwards.
int __kmpc_reduce(Location, int, int, size_t, void *, void *, void *lock) {
    take(lock, FOR_CRITICAL, RECURSIVE);
    mpilab_race_combine(1);
    return 1;
}

void __kmpc_end_reduce(Location, int, void *lock) {
    mpilab_race_combine(0);
    mpilab_unlock(lock);
}

__attribute__((alias("__kmpc_reduce"))) typeof(__kmpc_reduce) __kmpc_reduce_nowait;
__attribute__((alias("__kmpc_end_reduce"))) typeof(__kmpc_end_reduce) __kmpc_end_reduce_nowait;

#define LOCK(lock) (uses(MEMORY, lock, sizeof *lock, READ), lock)

void omp_init_lock(omp_lock_t *lock) {
    *LOCK(lock) = (omp_lock_t){0};
    mpilab_forget_lock(lock);
    mpilab_race_forget(lock);
}

void omp_init_lock_with_hint(omp_lock_t *lock, omp_sync_hint_t) { omp_init_lock(lock); }
void omp_destroy_lock(omp_lock_t *lock) { mpilab_race_forget(lock); }
void omp_set_lock(omp_lock_t *lock) { set(LOCK(lock), FOR_OPENMP_LOCK, PLAIN); }
int omp_test_lock(omp_lock_t *lock) { return test(LOCK(lock), FOR_OPENMP_LOCK, PLAIN); }
void omp_unset_lock(omp_lock_t *lock) { unset(LOCK(lock)); }

void omp_init_nest_lock(omp_nest_lock_t *lock) {
    *LOCK(lock) = (omp_nest_lock_t){0};
    mpilab_forget_lock(lock);
    mpilab_race_forget(lock);
}

void omp_init_nest_lock_with_hint(omp_nest_lock_t *lock, omp_sync_hint_t) { omp_init_nest_lock(lock); }
void omp_destroy_nest_lock(omp_nest_lock_t *lock) { mpilab_race_forget(lock); }

void omp_set_nest_lock(omp_nest_lock_t *lock) {
    set(LOCK(lock), FOR_OPENMP_LOCK, RECURSIVE);
    lock->__depth++;
}

int omp_test_nest_lock(omp_nest_lock_t *lock) { return test(LOCK(lock), FOR_OPENMP_LOCK, RECURSIVE) ? ++lock->__depth : 0; }

void omp_unset_nest_lock(omp_nest_lock_t *lock) {
    LOCK(lock)->__depth--;
    unset(lock);
}
