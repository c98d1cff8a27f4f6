// ranks: 1
// cluster: {}
// lab-only: it prints simulated times
#include <mpi.h>
#include <omp.h>
#include <stdio.h>
#include <unistd.h>

static const int seconds[] = {9, 4, 2, 1, 2, 3, 5, 1};
static char owner[9];
static double start;

static void work(int piece) {
    owner[piece] = '0' + omp_get_thread_num();
    sleep(seconds[piece]);
}

static void lap(const char *what, const char *owners) {
    printf("%s %.2f %s\n", what, omp_get_wtime() - start, owners);
    start = omp_get_wtime();
}

static void split(int depth) {
    if (!depth) return (void)sleep(1);
    for (int half = 0; half < 2; half++) {
#pragma omp task
        split(depth - 1);
    }
#pragma omp taskwait
}

int main(int argc, char **argv) {
    int level;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
    start = omp_get_wtime();
#pragma omp parallel for
    for (int i = 0; i < 8; i++) work(i);
    lap("static", owner);
#pragma omp parallel num_threads(3)
    {
        usleep(100 * omp_get_thread_num());
#pragma omp for schedule(dynamic)
        for (int i = 0; i < 8; i++) work(i);
    }
    lap("dynamic", owner);
#pragma omp parallel
#pragma omp critical
    sleep(1);
    lap("critical", "-");
#pragma omp parallel
#pragma omp single
    for (int i = 0; i < 8; i++) {
#pragma omp task
        work(i);
    }
    lap("tasks", "-");
#pragma omp parallel
#pragma omp single
    split(2);
    lap("tree", "-");
    MPI_Finalize();
}
