// Where the sanitizer meets the race checker.
#include "../libc/races/races.h"
#include "shadow.h"

void mpilab_check(const void *start, size_t size, enum Access access) {
    mpilab_check_bounds(start, size, access);
    if (access != RELEASE) mpilab_race_range(start, size, access == WRITE);
}

// The pass that turns atomic operations into calls has each unit call this.
void __tsan_init(void) {}
