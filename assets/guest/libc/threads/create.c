// The calls that start a thread. A program without them has no code to switch threads.
#include "inner.h"
#include <threads.h>

WEAK int pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
    size_t stack = 0;
    int detaches = 0;
    USES(id);
    if (attributes) pthread_attr_getstacksize(attributes, &stack), pthread_attr_getdetachstate(attributes, &detaches);
    mpilab_take_turn();
    struct Thread *thread = mpilab_start_thread(run, argument, stack == USUAL_STACK ? 0 : stack);
    thread->is_detached = detaches == PTHREAD_CREATE_DETACHED;
    thread->keeps_rank_alive = 1;
    mpilab_living_threads++;
    *id = mpilab_register_thread(thread);
    return 0;
}

struct Routine {
    thrd_start_t run;
    void *argument;
};

static void *run_c11_routine(void *allocated) {
    struct Routine routine = *(struct Routine *)allocated;
    free(allocated);
    return (void *)(intptr_t)routine.run(routine.argument);
}

WEAK int thrd_create(thrd_t *id, thrd_start_t run, void *argument) {
    struct Routine *routine = malloc(sizeof *routine);
    if (!routine) return thrd_nomem;
    *routine = (struct Routine){run, argument};
    return pthread_create(id, NULL, run_c11_routine, routine);
}
