// Guards the other functions that store a result through a pointer.
#include "guarded.h"
#include <math.h>
#include <sys/time.h>
#include <unistd.h>

GUARD(void, qsort, (void *elements, size_t count, size_t size, int (*compare)(const void *, const void *)),
      (elements, count, size, compare), writes(elements, count > 1 ? count * size : 0))
GUARD(int, rand_r, (unsigned *seed), (seed), writes(seed, sizeof *seed))
GUARD(double, modf, (double value, double *whole), (value, whole), writes(whole, sizeof *whole))
GUARD(float, modff, (float value, float *whole), (value, whole), writes(whole, sizeof *whole))
GUARD(double, frexp, (double value, int *exponent), (value, exponent), writes(exponent, sizeof *exponent))

// The library's own comes in one object with `time`, which many programs have as a variable.
int __lab_gettimeofday(struct timeval *now, void *zone) {
    double seconds = mpilab_clock();
    if (now) MAY_WRITE(now), *now = (struct timeval){seconds, (seconds - (time_t)seconds) * 1e6};
    return 0;
}

int __lab_gethostname(char *to, size_t room) {
    writes(to, room > 0);
    int result = gethostname(to, room);
    return writes(to, strnlen(to, room)), result;
}
