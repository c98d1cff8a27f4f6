// What runs only once, while the other threads wait: `pthread_once`, and the initialisers of C++'s local statics.
#include "inner.h"

// Whether the caller must run it. The first byte at `guard` says that it is done, and the second that it is under way.
static int begin(char *guard) {
    if (!guard[0]) mpilab_take_turn();
    while (guard[1]) mpilab_wait_on(guard, FOR_INITIALISER, NEVER);
    mpilab_race_acquire(guard);
    return guard[1] = !guard[0];
}

static void end(char *guard, int is_done) {
    mpilab_take_turn();
    mpilab_race_release(guard);
    guard[0] = is_done, guard[1] = 0;
    mpilab_wake(guard, EVERYONE);
}

WEAK int pthread_once(pthread_once_t *once, void (*run)(void)) {
    USES(once);
    if (begin((char *)once)) run(), end((char *)once, 1);
    return 0;
}

int __cxa_guard_acquire(char *guard) { return begin(guard); }
void __cxa_guard_release(char *guard) { end(guard, 1); }
void __cxa_guard_abort(char *guard) { end(guard, 0); }
