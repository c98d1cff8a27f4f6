// The attributes that the C library only pretends to set, or lacks. Priorities and affinities change nothing here.
#include "inner.h"

#define CLEARED(kind)                                                                                      \
    WEAK int pthread_##kind##attr_init(pthread_##kind##attr_t *it) { return memset(it, 0, sizeof *it), 0; } \
    WEAK int pthread_##kind##attr_destroy(pthread_##kind##attr_t *it) { return 0; }                         \
    WEAK int pthread_##kind##attr_setpshared(pthread_##kind##attr_t *it, int is_shared) {                   \
        if (is_shared) unsupported("PTHREAD_PROCESS_SHARED");                                               \
        return 0;                                                                                           \
    }

CLEARED(mutex) CLEARED(cond) CLEARED(rwlock) CLEARED(barrier)

WEAK int pthread_mutexattr_settype(pthread_mutexattr_t *kind, int type) { return (unsigned)type > 2 ? EINVAL : (kind->__attr = type, 0); }
WEAK int pthread_mutexattr_setprotocol(pthread_mutexattr_t *kind, int protocol) { return 0; }
WEAK int pthread_condattr_setclock(pthread_condattr_t *kind, clockid_t clock) { return kind->__attr = clock, 0; }

WEAK int pthread_getattr_np(pthread_t id, pthread_attr_t *attributes) { return pthread_attr_init(attributes); }
WEAK int pthread_getcpuclockid(pthread_t id, clockid_t *clock) { return *clock = CLOCK_THREAD_CPUTIME_ID, 0; }
WEAK int pthread_getschedparam(pthread_t id, int *policy, struct sched_param *it) { return *policy = SCHED_OTHER, it->sched_priority = 0; }
WEAK int pthread_setschedparam(pthread_t id, int policy, const struct sched_param *it) { return policy == SCHED_OTHER ? 0 : EPERM; }
WEAK int pthread_setschedprio(pthread_t id, int priority) { return priority ? EINVAL : 0; }
WEAK int pthread_setaffinity_np(pthread_t id, size_t size, const cpu_set_t *set) { return 0; }
WEAK int pthread_getaffinity_np(pthread_t id, size_t size, cpu_set_t *set) { return sched_getaffinity(0, size, set); }
WEAK int pthread_setname_np(pthread_t id, const char *name) { return 0; }
WEAK int pthread_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void)) { return 0; }
