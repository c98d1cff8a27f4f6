// What the files of this folder share.
#pragma once

#include "../races/races.h"
#include "threads.h"
#include <pthread.h>
#include <time.h>

#define IMPORT(name) __attribute__((import_module("mpilab"), import_name(#name))) mpilab_gate_##name

extern struct Thread mpilab_main_thread;
// Those that keep the rank alive: the main thread, and what `pthread_create` started.
extern int mpilab_living_threads;

// Runs the destructors of the caller's `thread_local` variables, and of its keys' values.
void mpilab_destroy_thread_locals(void);
void mpilab_destroy_specifics(void);
// Waits for a thread's end, and frees it. Fails with ETIMEDOUT.
int mpilab_join_until(struct Thread *thread, void **result, double until);
void mpilab_free_thread(struct Thread *thread);

static inline int is_cancelled(void) { return mpilab_self->is_cancelled && !mpilab_self->refuses_cancel; }

static inline int is_no_time(const struct timespec *time) { return time->tv_nsec < 0 || time->tv_nsec >= 1000000000; }

// All of a rank's clocks that a wait can name read the same.
static inline double seconds_of(const struct timespec *time) { return time->tv_sec + time->tv_nsec / 1e9; }

// The program hands the library this object.
#define USES(object) mpilab_check_object(object)
static inline void mpilab_check_object(const volatile void *object) {
    if ((uintptr_t)object < NULL_REGION) mpilab_null_argument(MEMORY);
}

enum { USUAL_STACK = 8 << 20 };

// Gives a thread a `pthread_t`, which no other ever gets.
pthread_t mpilab_register_thread(struct Thread *thread);
