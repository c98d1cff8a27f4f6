// ranks: 1
// mode: check fast
// finding: unsupported
// says: thread
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int sum = 0;
#pragma omp parallel num_threads(1) reduction(+ : sum)
    sum++;
#pragma omp parallel num_threads(4) if (argc > 5) reduction(+ : sum)
    sum++;
#pragma omp parallel num_threads(argc + 3) reduction(+ : sum) // <- here
    sum++;
    printf("%d\n", sum);
    MPI_Finalize();
}
