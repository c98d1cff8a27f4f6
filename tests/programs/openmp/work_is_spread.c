// ranks: 1
// lab-only: on a real machine, a thread that starts late may find no work left
#include <mpi.h>
#include <omp.h>
#include <stdio.h>
#include <unistd.h>

static int took[4];

static void take(void) {
#pragma omp atomic
    took[omp_get_thread_num()]++;
}

static void report(const char *what, int least) {
    int busy = 0;
    for (int thread = 0; thread < 4; thread++) busy += took[thread] >= least, took[thread] = 0;
    printf("%s: %d threads\n", what, busy);
}

static void split(int depth) {
    if (!depth) return take();
    for (int half = 0; half < 2; half++) {
#pragma omp task
        split(depth - 1);
    }
#pragma omp taskwait
}

int main(int argc, char **argv) {
    int level;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < 12; i++) take();
    report("short loop", 2);
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < 20000; i++) take();
    report("long loop", 2000);
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < 100; i++) i ? take() : (void)usleep(300000);
    report("one slow iteration", 10);
#pragma omp parallel
#pragma omp single
    for (int i = 0; i < 5000; i++) {
#pragma omp task
        take();
    }
    report("one maker of tasks", 20);
#pragma omp parallel
#pragma omp single
    split(10);
    report("a tree of tasks", 20);
    MPI_Finalize();
}
