// Mutexes, read-write locks and spin locks, on the runtime's locks.
#include "inner.h"

// The start of each. Its initialiser zeroes it, so the first use can tell the runtime that it is a new one.
struct Lock {
    unsigned char how, is_known;
};

_Static_assert(PTHREAD_MUTEX_RECURSIVE == RECURSIVE && PTHREAD_MUTEX_ERRORCHECK == ERROR_CHECKING, "a type is a `How`");

static int init(void *object, size_t size, enum How how) {
    uses(MEMORY, object, size, WRITE);
    memset(object, 0, size);
    ((struct Lock *)object)->how = how;
    return 0;
}

static int destroy(void *object) {
    USES(object);
    return ((struct Lock *)object)->is_known ? mpilab_forget_lock(object) : 0;
}

static int take(void *object, enum Reason reason, enum How how, double until) {
    struct Lock *lock = object;
    USES(lock);
    if (!lock->is_known) lock->is_known = 1, mpilab_forget_lock(lock), mpilab_race_forget(lock), mpilab_race_forget(&lock->is_known);
    int error = mpilab_lock(lock, reason, how, until);
    // A loop that tries again must let the holder go on.
    return error && until == AT_ONCE ? mpilab_yield(), EBUSY : error;
}

static int lock_mutex(void *mutex, double until) {
    USES(mutex);
    int error = take(mutex, FOR_MUTEX, ((struct Lock *)mutex)->how % SHARED, until);
    if (!error) mpilab_race_lock(mutex);
    return error;
}

static int unlock_mutex(void *mutex) {
    USES(mutex);
    mpilab_race_unlock(mutex);
    int error = mpilab_unlock(mutex);
    return ((struct Lock *)mutex)->how == PLAIN ? 0 : error;
}

WEAK int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *kind) { return init(mutex, sizeof *mutex, kind ? kind->__attr & 3 : PLAIN); }
WEAK int pthread_mutex_destroy(pthread_mutex_t *mutex) { return destroy(mutex); }
WEAK int pthread_mutex_lock(pthread_mutex_t *mutex) { return lock_mutex(mutex, NEVER); }
WEAK int pthread_mutex_trylock(pthread_mutex_t *mutex) { return lock_mutex(mutex, AT_ONCE); }
WEAK int pthread_mutex_timedlock(pthread_mutex_t *mutex, const struct timespec *until) { return is_no_time(until) ? EINVAL : lock_mutex(mutex, seconds_of(until)); }
WEAK int pthread_mutex_unlock(pthread_mutex_t *mutex) { return unlock_mutex(mutex); }

WEAK int pthread_spin_init(pthread_spinlock_t *lock, int is_shared) { return init(lock, sizeof *lock, PLAIN); }
WEAK int pthread_spin_destroy(pthread_spinlock_t *lock) { return destroy(lock); }
WEAK int pthread_spin_lock(pthread_spinlock_t *lock) { return lock_mutex(lock, NEVER); }
WEAK int pthread_spin_trylock(pthread_spinlock_t *lock) { return lock_mutex(lock, AT_ONCE); }
WEAK int pthread_spin_unlock(pthread_spinlock_t *lock) { return unlock_mutex(lock); }

// A read-write lock keeps how it was last taken. Readers release its second byte, which only writers acquire.
static int lock_rwlock(pthread_rwlock_t *rwlock, enum How how, double until) {
    struct Lock *lock = (struct Lock *)rwlock;
    int error = take(lock, FOR_RWLOCK, how, until);
    if (error) return error;
    lock->how = how;
    if (how == SHARED) return mpilab_race_acquire(lock), 0;
    return mpilab_race_lock(lock), mpilab_race_acquire(&lock->is_known), 0;
}

WEAK int pthread_rwlock_init(pthread_rwlock_t *lock, const pthread_rwlockattr_t *kind) { return init(lock, sizeof *lock, PLAIN); }
WEAK int pthread_rwlock_destroy(pthread_rwlock_t *lock) { return destroy(lock); }
WEAK int pthread_rwlock_rdlock(pthread_rwlock_t *lock) { return lock_rwlock(lock, SHARED, NEVER); }
WEAK int pthread_rwlock_wrlock(pthread_rwlock_t *lock) { return lock_rwlock(lock, ERROR_CHECKING, NEVER); }
WEAK int pthread_rwlock_tryrdlock(pthread_rwlock_t *lock) { return lock_rwlock(lock, SHARED, AT_ONCE); }
WEAK int pthread_rwlock_trywrlock(pthread_rwlock_t *lock) { return lock_rwlock(lock, ERROR_CHECKING, AT_ONCE); }
WEAK int pthread_rwlock_timedrdlock(pthread_rwlock_t *lock, const struct timespec *until) { return lock_rwlock(lock, SHARED, seconds_of(until)); }
WEAK int pthread_rwlock_timedwrlock(pthread_rwlock_t *lock, const struct timespec *until) { return lock_rwlock(lock, ERROR_CHECKING, seconds_of(until)); }

WEAK int pthread_rwlock_unlock(pthread_rwlock_t *rwlock) {
    struct Lock *lock = (struct Lock *)rwlock;
    USES(lock);
    if (lock->how == SHARED) mpilab_race_release(&lock->is_known);
    else mpilab_race_unlock(lock);
    return mpilab_unlock(lock);
}
