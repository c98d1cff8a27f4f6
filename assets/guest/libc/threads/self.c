// What each thread has of the C and C++ libraries, which were built for one. Every program has this.
#include "inner.h"

struct Thread mpilab_main_thread, *mpilab_self = &mpilab_main_thread;
int mpilab_living_threads = 1;

// `pthread_attr_init` starts from this.
unsigned __default_stacksize = USUAL_STACK, __default_guardsize = 4096;

int *__errno_location(void) { return &mpilab_self->error_number; }
__attribute__((alias("__errno_location"))) typeof(__errno_location) ___errno_location;

void *__cxa_get_globals(void) { return mpilab_self->exceptions; }
void *__cxa_get_globals_fast(void) { return mpilab_self->exceptions; }

// No thread loses its turn inside the library. These keep its stubs for pthreads, which lie beside them, out of the link.
void __lock(void *lock) {}
void __unlock(void *lock) {}
void __acquire_ptc(void) {}
void __release_ptc(void) {}
int emscripten_futex_wake(volatile void *address, int count) { return 0; }
int emscripten_num_logical_cores(void) { return mpilab_cores(); }

WEAK int sched_yield(void) { return mpilab_yield(); }
WEAK int pthread_yield(void) { return mpilab_yield(); }
