// `std::call_once` sets its flag in libc++'s compiled part, where the race checker cannot see the atomic operation.
#include "../races/races.h"

struct Once {
    const void *flag;
    void (*run)(void *);
    void *argument;
};

static void run_and_release(void *pointer) {
    struct Once *once = pointer;
    once->run(once->argument);
    mpilab_race_release(once->flag);
}

// Its header acquires the flag before it decides not to call this.
void _ZNSt3__211__call_onceERVmPvPFvS2_E(void *flag, void *argument, void (*run)(void *));
void __lab__ZNSt3__211__call_onceERVmPvPFvS2_E(void *flag, void *argument, void (*run)(void *)) {
    _ZNSt3__211__call_onceERVmPvPFvS2_E(flag, &(struct Once){flag, run, argument}, run_and_release);
}
