// Lets a thread keep a stream over several calls. It excludes only the threads that ask in the same way.
#include "inner.h"
#include <stdio.h>

WEAK void flockfile(FILE *stream) { mpilab_lock(stream, FOR_MUTEX, RECURSIVE, NEVER), mpilab_race_lock(stream); }
WEAK void funlockfile(FILE *stream) { mpilab_race_unlock(stream), mpilab_unlock(stream); }

WEAK int ftrylockfile(FILE *stream) {
    if (mpilab_lock(stream, FOR_MUTEX, RECURSIVE, AT_ONCE)) return mpilab_yield(), -1;
    return mpilab_race_lock(stream), 0;
}
