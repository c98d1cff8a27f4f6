/* The guest's side of the gate. Every MPI function and system call passes through here to the runtime.
 * Only `wait` can block or suspend, and callbacks run from this frame, with none of the runtime's below it. */
#include <stdlib.h>

#include "mpi.h"
#include "mpilab.h"

#ifndef GATE
#define GATE(name) __attribute__((import_module("mpilab"), import_name(#name))) mpilab_gate_##name
#endif

typedef long long Word;

enum { TURNS_OF_A_WAIT = 64 };
/* As `Occasion` numbers them in simulated.rs. */
enum { AT_TICK, AT_CALL, AT_POLL };

Word GATE(call)(int function, int site, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word);
Word GATE(resume)(Word value);
Word GATE(callback_argument)(int index);
void GATE(wait)(void);
int GATE(tick)(int site);
void GATE(count)(int site, Word operations, int occasion);
/* The same as `wait`, for a rank that shares its worker. */
void GATE(pause)(void);

/* The place in the program's own source that made the latest call. */
int mpilab_site;
/* The record of the innermost function of the program's own; see lower/frames.rs. */
unsigned mpilab_frame;
/* Of the wasm locals of the functions that lead to a poll; see lower/polls.rs. */
long long mpilab_digest;
/* The turns of the program's own loops and recursions so far; see lower/ticks.rs. */
long long mpilab_work;
/* On the simulated cluster, the operations since the last poll; see bitcode/operations.rs. The optimiser takes it that
 * a loop or a call such as `malloc` leaves this as it was, so the gate puts it back. */
long long mpilab_operations;

#ifdef __wasm64__
#include "libc/races/races.h"
/* Only a program that starts threads has these; see libc/threads/turns.c. */
__attribute__((weak)) void mpilab_preempt(void), mpilab_switch(int next);
#else
static void (*const mpilab_preempt)(void), (*const mpilab_switch)(int next);
static void mpilab_race_return(void) {}
#endif

/* Code that computes calls this now and then; see lower/ticks.rs. It must not use the stack, where its caller may
 * keep variables below the stack pointer. */
void mpilab_tick(void) {
    Word operations = mpilab_operations;
    if (operations) mpilab_gate_count(mpilab_site, operations, AT_TICK);
    /* The other threads come first, so that a rank pauses at the earliest of their clocks. */
    if (mpilab_preempt) mpilab_operations = 0, mpilab_preempt();
    if (mpilab_gate_tick(mpilab_site)) mpilab_gate_pause();
    mpilab_operations = operations;
}

#ifdef __wasm64__
void GATE(on_fresh_stack)(void);

/* See lower/depth.rs. */
void mpilab_on_fresh_stack(void) { mpilab_gate_on_fresh_stack(); }

/* See lower/frames.rs. */
int mpilab_breakpoint(void) { return mpilab_visit(); }
#else
/* An interpreter describes its own variables; see python/bridge.c. */
void mpilab_last_words(void);
#endif

/* As `Signature` numbers them in callback.rs. */
enum { ALLOCATE, FREE, USER_OP, COPY_ATTRIBUTE, DELETE_ATTRIBUTE, ERROR_HANDLER, QUERY_REQUEST, FREE_REQUEST, CANCEL_REQUEST };

#define INTEGER(index) mpilab_gate_callback_argument(2 + (index))
#define POINTER(index) ((void *)(unsigned long)INTEGER(index))
#define FUNCTION(type) ((type *)(unsigned long)mpilab_gate_callback_argument(1))

/* The lowering finds it by its name; see lower/callbacks.rs. */
__attribute__((noinline)) Word mpilab_call_back(void) {
    switch (mpilab_gate_callback_argument(0)) {
    case ALLOCATE:
        return (Word)(size_t)INTEGER(0) == INTEGER(0) ? (unsigned long)malloc(INTEGER(0)) : 0;
    case FREE:
        free(POINTER(0));
        return 0;
    case USER_OP:
        FUNCTION(MPI_User_function)(POINTER(0), POINTER(1), POINTER(2), POINTER(3));
        return 0;
    case COPY_ATTRIBUTE:
        return FUNCTION(MPI_Copy_function)(POINTER(0), INTEGER(1), POINTER(2), POINTER(3), POINTER(4), POINTER(5));
    case DELETE_ATTRIBUTE:
        return FUNCTION(MPI_Delete_function)(POINTER(0), INTEGER(1), POINTER(2), POINTER(3));
    case ERROR_HANDLER:
        FUNCTION(MPI_Handler_function)(POINTER(0), POINTER(1));
        return 0;
    case QUERY_REQUEST:
        return FUNCTION(MPI_Grequest_query_function)(POINTER(0), POINTER(1));
    case FREE_REQUEST:
        return FUNCTION(MPI_Grequest_free_function)(POINTER(0));
    default:
        return FUNCTION(MPI_Grequest_cancel_function)(POINTER(0), INTEGER(1));
    }
}

__attribute__((noinline)) Word mpilab_enter(int function, const Word a[13]) {
    int site = mpilab_site;
    Word operations = mpilab_operations;
    if (operations) mpilab_gate_count(site, operations, AT_CALL);
    mpilab_operations = 0;
    Word step = mpilab_gate_call(function, site, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12]);
    for (;;) {
        if (step == MPILAB_WAIT) {
            mpilab_gate_wait();
            step = mpilab_gate_resume(0);
        } else if (step == MPILAB_CALLBACK) {
            Word result = mpilab_call_back();
            mpilab_site = site;
            step = mpilab_gate_resume(result);
        } else if (step >> 16 == MPILAB_SWITCH >> 16 && mpilab_switch) {
            mpilab_switch(step - MPILAB_SWITCH);
            step = mpilab_gate_resume(0);
        } else if (step == MPILAB_STOP) {
#ifndef __wasm64__
            mpilab_last_words();
#endif
            __builtin_trap();
        } else {
            mpilab_race_return();
            mpilab_operations += operations;
            return step;
        }
    }
}

/* The way in for the functions that are declared to poll. The lowering finds it by its name; see lower/polls.rs. */
Word mpilab_poll(int function, const Word a[13]) {
    /* A few turns between two polls are a wait, whose length depends on the machine, and no work. */
    static long long work_before = -TURNS_OF_A_WAIT;
    if (mpilab_work - work_before < TURNS_OF_A_WAIT) mpilab_work = work_before;
    work_before = mpilab_work;
    /* A count that only grew would make each turn of a polling loop look new. */
    if (mpilab_operations) mpilab_gate_count(mpilab_site, mpilab_operations, AT_POLL);
    mpilab_operations = 0;
    return mpilab_enter(function, a);
}

/* The standard leaves these to the guest: the first is only a hook for profilers, and the others only copy. */
__attribute__((weak)) int MPI_Pcontrol(const int level, ...) { return MPI_SUCCESS; }

int MPI_Status_c2f(const MPI_Status *c_status, MPI_Fint *f_status) {
    __builtin_memcpy(f_status, c_status, sizeof *c_status);
    return MPI_SUCCESS;
}

int MPI_Status_f2c(const MPI_Fint *f_status, MPI_Status *c_status) {
    __builtin_memcpy(c_status, f_status, sizeof *c_status);
    return MPI_SUCCESS;
}
