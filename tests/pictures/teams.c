// ranks: 2
#include <mpi.h>
#include <stdio.h>

static double work(int amount) {
    double sum = 0;
    for (int step = 0; step < 3000 * amount; step++) sum += step % 3;
    return sum;
}

int main(int argc, char **argv) {
    int level;
    double sum = 0, all;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
#pragma omp parallel for reduction(+ : sum)
    for (int i = 10; i < 30; i += 2) sum += work(i);
    MPI_Allreduce(&sum, &all, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
#pragma omp parallel for reduction(+ : sum) schedule(guided, 7)
    for (int i = 0; i < 100; i++) sum += work(1);
#pragma omp parallel for reduction(+ : sum) schedule(static, 1)
    for (int i = 0; i < 5000; i++) sum += i;
    MPI_Reduce(&sum, &all, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    MPI_Finalize();
}
