// Condition variables, barriers and semaphores.
#include "inner.h"
#include <limits.h>
#include <semaphore.h>

static int wait_for_signal(pthread_cond_t *condition, pthread_mutex_t *mutex, double until) {
    USES(condition);
    pthread_testcancel();
    int error = pthread_mutex_unlock(mutex);
    if (error) return error;
    // Unlocking may have let an earlier thread cancel this one.
    error = is_cancelled() ? EINTR : mpilab_wait_on(condition, FOR_CONDITION, until);
    pthread_mutex_lock(mutex);
    // A thread that got a signal uses it, and is cancelled later.
    if (error) pthread_testcancel();
    return error;
}

static int wake(const void *object, int count) {
    USES(object);
    mpilab_take_turn();
    mpilab_wake((void *)object, count);
    return 0;
}

WEAK int pthread_cond_init(pthread_cond_t *condition, const pthread_condattr_t *kind) { return uses(MEMORY, condition, sizeof *condition, WRITE), 0; }
WEAK int pthread_cond_destroy(pthread_cond_t *condition) { return 0; }
WEAK int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) { return wait_for_signal(condition, mutex, NEVER); }
WEAK int pthread_cond_signal(pthread_cond_t *condition) { return wake(condition, 1); }
WEAK int pthread_cond_broadcast(pthread_cond_t *condition) { return wake(condition, EVERYONE); }

WEAK int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *until) {
    return is_no_time(until) ? EINVAL : wait_for_signal(condition, mutex, seconds_of(until));
}

struct Barrier {
    unsigned count, arrived;
};

WEAK int pthread_barrier_init(pthread_barrier_t *barrier, const pthread_barrierattr_t *kind, unsigned count) {
    uses(MEMORY, barrier, sizeof *barrier, WRITE);
    if (!count) return EINVAL;
    *(struct Barrier *)barrier = (struct Barrier){count, 0};
    return mpilab_race_forget(barrier), 0;
}

WEAK int pthread_barrier_destroy(pthread_barrier_t *barrier) { return 0; }

WEAK int pthread_barrier_wait(pthread_barrier_t *object) {
    struct Barrier *barrier = (struct Barrier *)object;
    USES(barrier);
    mpilab_take_turn();
    mpilab_race_arrive(barrier);
    int is_last = ++barrier->arrived == barrier->count;
    if (is_last) barrier->arrived = 0, mpilab_wake(barrier, EVERYONE);
    else mpilab_wait_on(barrier, FOR_BARRIER, NEVER);
    mpilab_race_depart(barrier);
    return is_last ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}

static int fail(int error) { return errno = error, -1; }

#define VALUE(semaphore) (semaphore)->__val[0]

WEAK int sem_init(sem_t *semaphore, int is_shared, unsigned value) {
    uses(MEMORY, semaphore, sizeof *semaphore, WRITE);
    if (value > INT_MAX) return fail(EINVAL);
    *semaphore = (sem_t){{value}};
    return mpilab_race_forget(semaphore), 0;
}

WEAK int sem_destroy(sem_t *semaphore) { return 0; }

WEAK int sem_getvalue(sem_t *semaphore, int *value) {
    USES(semaphore), uses(MEMORY, value, sizeof *value, WRITE);
    mpilab_take_turn();
    return *value = VALUE(semaphore), 0;
}

// A waiting thread gets the unit at once, so that one which posts and waits in a loop cannot keep it from the others.
WEAK int sem_post(sem_t *semaphore) {
    USES(semaphore);
    mpilab_take_turn();
    if (VALUE(semaphore) == INT_MAX) return fail(EOVERFLOW);
    mpilab_race_release(semaphore);
    if (!mpilab_wake(semaphore, 1)) VALUE(semaphore)++;
    return 0;
}

static int take_unit(sem_t *semaphore, double until) {
    USES(semaphore);
    mpilab_take_turn();
    if (until != AT_ONCE) pthread_testcancel();
    if (VALUE(semaphore) > 0) VALUE(semaphore)--;
    else if (until == AT_ONCE) return mpilab_yield(), fail(EAGAIN);
    else switch (mpilab_wait_on(semaphore, FOR_SEMAPHORE, until)) {
        case ETIMEDOUT: return fail(ETIMEDOUT);
        case EINTR: pthread_exit(PTHREAD_CANCELED);
    }
    return mpilab_race_acquire(semaphore), 0;
}

WEAK int sem_wait(sem_t *semaphore) { return take_unit(semaphore, NEVER); }
WEAK int sem_trywait(sem_t *semaphore) { return take_unit(semaphore, AT_ONCE); }
WEAK int sem_timedwait(sem_t *semaphore, const struct timespec *until) { return is_no_time(until) ? fail(EINVAL) : take_unit(semaphore, seconds_of(until)); }
