// Prints the milliseconds of one parallel region, and of one barrier. Edit EDIT.
#include <omp.h>
#include <stdio.h>

enum { ROUNDS = 5000 };

static volatile int last;

int main(void) {
    double region, barrier;
    // The first pass starts the threads and warms up.
    for (int pass = 0; pass < 2; pass++) {
        double start = omp_get_wtime();
        for (int round = 0; round < ROUNDS; round++) {
#pragma omp parallel
            if (omp_get_thread_num() == 0) last = round;
        }
        region = omp_get_wtime() - start;
#pragma omp parallel
        for (int round = 0; round < ROUNDS; round++) {
#pragma omp barrier
        }
        barrier = omp_get_wtime() - start - region;
    }
    printf("%g %g\n", 1e3 * region / ROUNDS, 1e3 * barrier / ROUNDS);
}
