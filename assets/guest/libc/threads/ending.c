// Naming, joining, leaving and cancelling threads.
#include "inner.h"

void emscripten_builtin_free(void *start);
void IMPORT(leave_routine)(void);
void mpilab_switch(int next) WEAK;
void mpilab_allow(uintptr_t start, size_t size, uintptr_t end, enum Poison rest) WEAK;

// A `pthread_t` is a number, so that one which is stale or was never set leads to no memory.
static struct Thread *registered;

pthread_t mpilab_register_thread(struct Thread *thread) {
    static uintptr_t last_id = 0x7f0000000000;
    if (!thread->id) thread->id = last_id += 0x1000, thread->next = registered, registered = thread;
    return (pthread_t)thread->id;
}

static struct Thread **link_to(pthread_t id) {
    struct Thread **link = &registered;
    while (*link && (*link)->id != (uintptr_t)id) link = &(*link)->next;
    return link;
}

WEAK pthread_t pthread_self(void) {
    mpilab_race_knows_thread();
    return mpilab_register_thread(mpilab_self);
}

WEAK int(pthread_equal)(pthread_t one, pthread_t other) { return one == other; }

void mpilab_free_thread(struct Thread *thread) {
    if (thread->id) *link_to((pthread_t)thread->id) = thread->next;
    if (!thread->number) return;
    uintptr_t from = (uintptr_t)thread->abandoned / GRANULE * GRANULE, top = (uintptr_t)thread->memory + thread->stack_bytes;
    if (mpilab_allow && from) mpilab_allow(from, top - from, top, 0);
    emscripten_builtin_free(thread->memory);
}

static void dispose_of(struct Thread *thread) {
    mpilab_forget_thread(thread->number);
    mpilab_free_thread(thread);
}

int mpilab_join_until(struct Thread *thread, void **result, double until) {
    thread->is_awaited = 1;
    mpilab_take_turn();
    while (!thread->has_ended) {
        int is_late = !is_cancelled() && (until == AT_ONCE || mpilab_wait_on(thread, FOR_THREAD, until) == ETIMEDOUT);
        if (is_late || is_cancelled()) return thread->is_awaited = 0, pthread_testcancel(), ETIMEDOUT;
    }
    mpilab_race_join(thread->number);
    if (result) *result = thread->result;
    dispose_of(thread);
    return 0;
}

static int join(pthread_t id, void **result, double until) {
    struct Thread *thread = *link_to(id);
    if (result) uses(MEMORY, result, sizeof *result, WRITE);
    if (!thread) return ESRCH;
    if (thread->is_detached || thread->is_awaited) return EINVAL;
    return thread == mpilab_self ? EDEADLK : mpilab_join_until(thread, result, until);
}

WEAK int pthread_join(pthread_t id, void **result) { return join(id, result, NEVER); }
WEAK int pthread_timedjoin_np(pthread_t id, void **result, const struct timespec *until) { return join(id, result, seconds_of(until)); }

WEAK int pthread_tryjoin_np(pthread_t id, void **result) {
    int error = join(id, result, AT_ONCE);
    return error == ETIMEDOUT ? mpilab_yield(), EBUSY : error;
}

WEAK int pthread_detach(pthread_t id) {
    struct Thread *thread = *link_to(id);
    if (!thread) return ESRCH;
    if (thread->is_detached) return EINVAL;
    if (thread->is_awaited) return 0;
    thread->is_detached = 1;
    if (thread->has_ended) dispose_of(thread);
    return 0;
}

void _pthread_cleanup_push(struct __ptcb *cleanup, void (*run)(void *), void *argument) {
    *cleanup = (struct __ptcb){run, argument, mpilab_self->cleanups};
    mpilab_self->cleanups = cleanup;
}

void _pthread_cleanup_pop(struct __ptcb *cleanup, int runs) {
    mpilab_self->cleanups = cleanup->__next;
    if (runs) cleanup->__f(cleanup->__x);
}

// It leaves as an exception does, so that C++ destroys the local variables on the way.
WEAK _Noreturn void pthread_exit(void *result) {
    struct Thread *self = mpilab_self;
    self->refuses_cancel = 1;
    while (self->cleanups) _pthread_cleanup_pop(self->cleanups, 1);
    if (!mpilab_switch) mpilab_destroy_specifics(), exit(0);
    self->result = result;
    self->abandoned = __builtin_frame_address(0);
    mpilab_gate_leave_routine();
    __builtin_trap();
}

WEAK void pthread_testcancel(void) {
    if (is_cancelled()) pthread_exit(PTHREAD_CANCELED);
}

// For `sleep`, which must not bring this file into every program.
void mpilab_cancellation_point(void) { pthread_testcancel(); }

WEAK int pthread_cancel(pthread_t id) {
    mpilab_take_turn();
    struct Thread *thread = *link_to(id);
    if (!thread) return ESRCH;
    thread->is_cancelled = 1;
    if (!thread->refuses_cancel) mpilab_interrupt(thread->number);
    if (mpilab_self->cancels_at_once) pthread_testcancel();
    return 0;
}

static int set_cancelling(char *setting, int value, int *old) {
    if (value != 0 && value != 1) return EINVAL;
    if (old) *old = *setting;
    *setting = value;
    if (mpilab_self->cancels_at_once) pthread_testcancel();
    return 0;
}

WEAK int pthread_setcancelstate(int state, int *old) { return set_cancelling(&mpilab_self->refuses_cancel, state, old); }
WEAK int pthread_setcanceltype(int type, int *old) { return set_cancelling(&mpilab_self->cancels_at_once, type, old); }
