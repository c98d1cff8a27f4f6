// How threads and OpenMP tell the race checker what orders their accesses. `src/check/threads/` judges.
//
// The hooks cost a load and a branch in fast mode, and while a rank has one thread. None gives up the turn.
// An object is any address, and needs no setup. Memory from `malloc` has no history.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// As `Step::read` numbers them in `src/check/threads/step.rs`.
enum RaceStep {
    RACE_START, RACE_END, RACE_JOIN,
    RACE_ACQUIRE, RACE_RELEASE, RACE_FORGET, RACE_ARRIVE, RACE_DEPART, RACE_FENCE,
    RACE_FORK, RACE_ENTER, RACE_LEAVE, RACE_REJOIN, RACE_WORK, RACE_WORK_DONE,
    RACE_CREATE_TASK, RACE_BEGIN_TASK, RACE_END_TASK, RACE_RETURN, RACE_LOOK,
    // The guest handles these by itself.
    RACE_SWITCH, RACE_LOCK, RACE_UNLOCK, RACE_COMBINE, RACE_KNOWS_THREAD, RACE_FRESH, RACE_READ, RACE_WRITE,
    RACE_ATOMIC_READ, RACE_ATOMIC_WRITE,
};

enum RaceWork { RACE_LOOP, RACE_SECTIONS, RACE_SINGLE, RACE_MASTER };

// Both are weak, so that only a program that can start a thread links the checker.
__attribute__((weak)) int mpilab_seeks_races;
__attribute__((weak)) void mpilab_race_step(enum RaceStep step, const void *object, size_t number);

#define RACE_HOOK(name, parameters, ...)                                                \
    __attribute__((always_inline)) static inline void mpilab_race_##name parameters {   \
        if (__builtin_expect(mpilab_seeks_races, 0)) mpilab_race_step(__VA_ARGS__);     \
    }

// Threads go by their numbers. The parent calls this before the new thread first runs.
void mpilab_race_start(int thread);
// Whenever a thread gets the turn, also for the first time, before it does anything else.
RACE_HOOK(switch, (int thread), RACE_SWITCH, NULL, thread)
// The thread's last act, after its destructors. Whoever joins it calls the second, before the number is free again.
RACE_HOOK(end, (void), RACE_END, NULL, 0)
RACE_HOOK(join, (int thread), RACE_JOIN, NULL, thread)

// All that came before a release comes before all that follows a later acquire of the same object: for semaphores,
// `once`, the guards of statics, `ordered`, `taskwait` and `depend`. A condition variable needs only its mutex.
RACE_HOOK(acquire, (const void *object), RACE_ACQUIRE, object, 0)
RACE_HOOK(release, (const void *object), RACE_RELEASE, object, 0)
// The same, for mutexes, `critical` and OpenMP's locks: after taking one, and before giving it back.
// Readers do not order each other. So they acquire `lock` and release `lock + 1`, and a writer also acquires `lock + 1`.
RACE_HOOK(lock, (const void *object), RACE_LOCK, object, 0)
RACE_HOOK(unlock, (const void *object), RACE_UNLOCK, object, 0)
// When an object is initialised or destroyed, or a task that held one is freed.
RACE_HOOK(forget, (const void *object), RACE_FORGET, object, 0)
// Before and after waiting at a barrier, also by the last to come. For OpenMP the object is the team, and the tasks that a
// thread runs between the two are ordered before the barrier's end.
RACE_HOOK(arrive, (const void *barrier), RACE_ARRIVE, barrier, 0)
RACE_HOOK(depart, (const void *barrier), RACE_DEPART, barrier, 0)
// `omp flush`.
RACE_HOOK(fence, (void), RACE_FENCE, NULL, 0)

// A parallel region of two or more threads; one of a single thread calls none of the hooks below.
// The master forks after it has started any new threads, and before it wakes the team. Each member, the master too, enters
// before the body and leaves after the last task that it runs. The master rejoins when all have left.
RACE_HOOK(fork, (const void *team), RACE_FORK, team, 0)
RACE_HOOK(enter, (const void *team, int member), RACE_ENTER, team, member)
RACE_HOOK(leave, (const void *team), RACE_LEAVE, team, 0)
RACE_HOOK(rejoin, (const void *team), RACE_REJOIN, team, 0)

// Around a thread's share of a construct, before any barrier. For sections, `upper` is the upper bound that the compiled
// code passed to `__kmpc_for_static_init`, which it reads again before each section; else it is NULL.
RACE_HOOK(work, (enum RaceWork work, const void *upper), RACE_WORK, upper, work)
RACE_HOOK(work_done, (void), RACE_WORK_DONE, NULL, 0)
// With 1 and 0 around the combining of a reduction, in place of `lock` and `unlock`. It counts as atomic, and orders nothing.
RACE_HOOK(combine, (int is_combining), RACE_COMBINE, NULL, is_combining)
// The program learns which thread it is on, as from `omp_get_thread_num` or `pthread_self`.
RACE_HOOK(knows_thread, (void), RACE_KNOWS_THREAD, NULL, 0)

// A task is ordered only after its creation, whichever thread runs it, and also if it runs at once. One that must run at
// once (`if(0)`, `final`) is part of its parent, and calls none of these. It is created when its data are complete.
// Between its begin and end it acquires what it depends on, and releases what `taskwait`, `taskgroup` and `depend` acquire.
RACE_HOOK(create_task, (const void *task), RACE_CREATE_TASK, task, 0)
// The function that calls the task's body calls these two, since the stack below its frame gets a new owner.
RACE_HOOK(begin_task, (const void *task), RACE_BEGIN_TASK, task, (size_t)__builtin_frame_address(0))
RACE_HOOK(end_task, (void), RACE_END_TASK, NULL, (size_t)__builtin_frame_address(0))

// Memory that the library hands out anew without `malloc`, such as a pooled stack or task.
RACE_HOOK(fresh, (const void *start, size_t size), RACE_FRESH, start, size)
// The library reads or writes these bytes for the program.
RACE_HOOK(range, (const void *start, size_t size, int is_write), is_write ? RACE_WRITE : RACE_READ, start, size)
// A call through the gate is about to return.
RACE_HOOK(return, (void), RACE_RETURN, NULL, 0)

#ifdef __cplusplus
}
#endif
