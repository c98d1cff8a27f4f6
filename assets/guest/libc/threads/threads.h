// What pthreads and OpenMP are built from. `src/guest/threads/` decides which of a rank's threads runs.
//
// Threads take turns. A thread loses its turn only in the program's own code, in MPI, and in the calls below that say
// so. So library code needs no locks, and `while (!is_ready) mpilab_wait_on(...)` misses no wake.
// None of this orders accesses for the race checker, except starting and joining: the caller tells it.
#pragma once

#include "../lab.h"

#ifdef __cplusplus
extern "C" {
#endif

// What a thread waits for, as `Reason` numbers it in `src/guest/threads/scheduler.rs`. A deadlock's finding names it.
enum Reason {
    // For work, in a pool. Such a thread is not named, and does not keep its rank alive.
    FOR_WORK,
    FOR_THREAD,
    FOR_MUTEX,
    FOR_RWLOCK,
    FOR_CONDITION,
    FOR_BARRIER,
    FOR_SEMAPHORE,
    FOR_INITIALISER,
    FOR_ATOMIC,
    FOR_CRITICAL,
    FOR_OPENMP_LOCK,
    FOR_ORDERED,
    FOR_TASKS,
    FOR_TIME,
};

// Times are in seconds, on the clock of `mpilab_clock`.
#define NEVER __builtin_inf()
#define AT_ONCE (-__builtin_inf())
enum { EVERYONE = 0x7fffffff };

// From <mpilab.h>:
//
//   int mpilab_wait_on(address, reason, until)   Lets the others run until a wake at `address` (0) or ETIMEDOUT.
//                                                For a thread, condition, semaphore or time, a cancel gives EINTR.
//   int mpilab_wake(address, count)              Wakes the longest waiting, and gives how many. The caller goes on.
//                                                On the cluster, their clocks move up to the caller's.
//   int mpilab_yield()                           Lets the others run.
//   int mpilab_take_turn()                       On the cluster, lets each thread whose clock is earlier run first.
//                                                It opens every synchronisation. `mpilab_lock` and `mpilab_unlock` do it.
//   int mpilab_lock(address, reason, how, until) 0, ETIMEDOUT or EDEADLK. A lock is only its address, and needs no setup.
//   int mpilab_unlock(address)                   0, or EPERM if the caller does not hold it. Anyone may open a PLAIN one.
//   int mpilab_forget_lock(address)              Makes it new, whoever holds it.
//   int mpilab_cores()                           The setting `threads`.
enum How { PLAIN, RECURSIVE, ERROR_CHECKING, SHARED };

struct Thread {
    // 0 for the main thread. A new thread gets the lowest that is free. In Rust it is `guest.threads.current()`.
    int number;
    int error_number;
    // For the OpenMP library. It starts as NULL.
    void *openmp;

    void *(*run)(void *);
    void *argument, *result;
    char *memory;
    size_t stack_bytes;
    // Where its stack was when it left by `pthread_exit`.
    char *abandoned;
    // Its `pthread_t`, once it has one, and the next that has one.
    uintptr_t id;
    struct Thread *next;
    // Where the program started it.
    int site;
    char keeps_rank_alive, is_detached, has_ended, is_awaited, is_cancelled, refuses_cancel, cancels_at_once;
    struct Specific *specifics;
    struct Destructor *destructors;
    struct __ptcb *cleanups;
    // The exceptions that it is throwing or handling.
    void *exceptions[2];
};

// The thread whose turn it is.
extern struct Thread *mpilab_self;

// The caller goes on, and the new thread runs in its turn. `stack_bytes` is 0 for the usual 8 MiB.
// Past the limit on threads or memory, the run ends with a finding.
struct Thread *mpilab_start_thread(void *(*run)(void *), void *argument, size_t stack_bytes);
// Waits for its end, frees it, and gives what `run` returned.
void *mpilab_join_thread(struct Thread *thread);

#ifdef __cplusplus
}
#endif
