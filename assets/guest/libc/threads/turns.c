// Starts threads, and passes the turn between them. `www/worker/threads.js` gives each a stack of the browser's, and
// `src/toolchain/c/lower/threads.rs` its own stack pointer and thread-local variables.
#include "inner.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

void *emscripten_builtin_memalign(size_t alignment, size_t size);
void emscripten_builtin_free(void *start);
int mpilab_guard(int (*run)(int, char **), int argc, char **argv);
void IMPORT(hand_over)(int next);

extern long long mpilab_digest, mpilab_operations;
extern unsigned mpilab_frame;

// A function that calls none may use so much below the stack pointer.
enum { RED_ZONE = 128, PAGE = 4096 };

// By number, those that have yet to run for the first time.
static struct Thread **starting;
static int most_starting;

// The lowering gives this its body.
WEAK void mpilab_adopt_stack(char *bottom, char *top) {}

__attribute__((used)) void mpilab_overflow_thread(void) { __builtin_trap(); }

// The stack, the thread's own variables and its `struct Thread` lie in one block, in that order.
struct Thread *mpilab_start_thread(void *(*run)(void *), void *argument, size_t stack_bytes) {
    size_t stack = mpilab_thread_stack(stack_bytes), locals = round_up(mpilab_thread_locals(), 16);
    char *memory = emscripten_builtin_memalign(PAGE, stack + locals + sizeof(struct Thread));
    if (memory) memset(memory + stack, 0, locals);
    int number = mpilab_new_thread(memory, stack);
    if (number >= most_starting) {
        struct Thread **more = emscripten_builtin_memalign(sizeof *more, 2 * number * sizeof *more);
        if (!more) mpilab_new_thread(NULL, 0);
        memcpy(more, starting, most_starting * sizeof *more);
        emscripten_builtin_free(starting);
        starting = more, most_starting = 2 * number;
    }
    struct Thread *thread = starting[number] = (struct Thread *)(memory + stack + locals);
    *thread = (struct Thread){.number = number, .run = run, .argument = argument, .memory = memory, .stack_bytes = stack};
    thread->site = mpilab_site;
    mpilab_race_start(number);
    mpilab_race_fresh(memory, stack + locals + sizeof *thread);
    return thread;
}

void *mpilab_join_thread(struct Thread *thread) {
    void *result;
    mpilab_join_until(thread, &result, NEVER);
    return result;
}

static int run_routine(int, char **) {
    mpilab_self->result = mpilab_self->run(mpilab_self->argument);
    return 0;
}

// It has no frame, since it starts on another thread's stack.
void EXPORT(mpilab_run_thread)(int number) {
    struct Thread *self = mpilab_self = starting[number];
    mpilab_adopt_stack(self->memory + RED_ZONE, self->memory + self->stack_bytes);
    mpilab_site = self->site, mpilab_frame = 0;
    mpilab_race_switch(number);
    mpilab_guard(run_routine, 0, NULL);
}

// After a thread's routine has returned, or been left by `pthread_exit`. Gives the thread that runs next.
int EXPORT(mpilab_finish_thread)(void) {
    struct Thread *self = mpilab_self;
    self->refuses_cancel = 1;
    mpilab_destroy_thread_locals();
    mpilab_destroy_specifics();
    mpilab_take_turn();
    if (self->keeps_rank_alive || !self->number) {
        if (!--mpilab_living_threads) exit(0);
    }
    mpilab_race_end();
    self->has_ended = 1;
    mpilab_wake(self, EVERYONE);
    char *memory = self->memory;
    int is_detached = self->is_detached;
    // Nothing can take the stack before the next thread runs.
    if (is_detached) mpilab_free_thread(self);
    int next = mpilab_end_thread(memory, !is_detached);
    // The gate has put this thread's count back, and the next one must not inherit it.
    mpilab_operations = 0;
    return next;
}

// The gate calls this when the runtime has chosen another thread.
void mpilab_switch(int next) {
    struct Thread *self = mpilab_self;
    int site = mpilab_site;
    long long digest = mpilab_digest;
    unsigned frame = mpilab_frame;
    mpilab_gate_hand_over(next);
    mpilab_self = self, mpilab_site = site, mpilab_digest = digest, mpilab_frame = frame;
    mpilab_race_switch(self->number);
}

__attribute__((noinline)) static void give_way(void) {
    mpilab_share_worker();
    if (mpilab_self->cancels_at_once) pthread_testcancel();
}

// At each tick. Its frame only covers what the caller may keep below the stack pointer.
void mpilab_preempt(void) {
    char red_zone[RED_ZONE];
    give_way();
    __asm__ volatile("" : : "r"(red_zone) : "memory");
}
