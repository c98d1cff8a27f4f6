// C11's <threads.h>, on pthreads. `thrd_create` is in create.c.
#include "inner.h"
#include <threads.h>

#define MUTEX(it) ((pthread_mutex_t *)(it))
#define CONDITION(it) ((pthread_cond_t *)(it))

static int outcome(int error) { return !error ? thrd_success : error == EBUSY ? thrd_busy : error == ETIMEDOUT ? thrd_timedout : thrd_error; }

WEAK thrd_t thrd_current(void) { return pthread_self(); }
WEAK int(thrd_equal)(thrd_t one, thrd_t other) { return one == other; }
WEAK int thrd_detach(thrd_t id) { return outcome(pthread_detach(id)); }
WEAK void thrd_yield(void) { mpilab_yield(); }
WEAK _Noreturn void thrd_exit(int result) { pthread_exit((void *)(intptr_t)result); }

WEAK int thrd_join(thrd_t id, int *result) {
    void *value;
    int error = pthread_join(id, &value);
    if (!error && result) *result = (intptr_t)value;
    return outcome(error);
}

WEAK void call_once(once_flag *once, void (*run)(void)) { pthread_once(once, run); }

WEAK int mtx_init(mtx_t *mutex, int type) {
    return outcome(pthread_mutex_init(MUTEX(mutex), &(pthread_mutexattr_t){type & mtx_recursive ? PTHREAD_MUTEX_RECURSIVE : 0}));
}

WEAK void mtx_destroy(mtx_t *mutex) { pthread_mutex_destroy(MUTEX(mutex)); }
WEAK int mtx_lock(mtx_t *mutex) { return outcome(pthread_mutex_lock(MUTEX(mutex))); }
WEAK int mtx_trylock(mtx_t *mutex) { return outcome(pthread_mutex_trylock(MUTEX(mutex))); }
WEAK int mtx_timedlock(mtx_t *mutex, const struct timespec *until) { return outcome(pthread_mutex_timedlock(MUTEX(mutex), until)); }
WEAK int mtx_unlock(mtx_t *mutex) { return outcome(pthread_mutex_unlock(MUTEX(mutex))); }

WEAK int cnd_init(cnd_t *condition) { return outcome(pthread_cond_init(CONDITION(condition), NULL)); }
WEAK void cnd_destroy(cnd_t *condition) {}
WEAK int cnd_signal(cnd_t *condition) { return outcome(pthread_cond_signal(CONDITION(condition))); }
WEAK int cnd_broadcast(cnd_t *condition) { return outcome(pthread_cond_broadcast(CONDITION(condition))); }
WEAK int cnd_wait(cnd_t *condition, mtx_t *mutex) { return outcome(pthread_cond_wait(CONDITION(condition), MUTEX(mutex))); }
WEAK int cnd_timedwait(cnd_t *condition, mtx_t *mutex, const struct timespec *until) { return outcome(pthread_cond_timedwait(CONDITION(condition), MUTEX(mutex), until)); }

WEAK int tss_create(tss_t *key, tss_dtor_t destroy) { return outcome(pthread_key_create(key, destroy)); }
WEAK void tss_delete(tss_t key) { pthread_key_delete(key); }
WEAK void *tss_get(tss_t key) { return pthread_getspecific(key); }
WEAK int tss_set(tss_t key, void *value) { return outcome(pthread_setspecific(key, value)); }
