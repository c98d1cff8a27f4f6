// The ranks ask for 57 GB together, and take only what they write to. Rank 0 holds a whole problem.
// ranks: 256
// prints: sum 65280 of 4000000
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIXED = 20000000, ALLOCATED = 8000000, WHOLE = 4000000 };

static double fixed[FIXED];

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    volatile double *allocated = calloc(ALLOCATED, sizeof(double));
    fixed[rank * 10000] = allocated[rank * 30000] = rank;
    MPI_Barrier(MPI_COMM_WORLD);
    double mine = fixed[rank * 10000] + allocated[rank * 30000], sum, whole = 0;
    // The neighbour has written here, in an array of its own.
    mine += fixed[(rank + 1) * 10000] + allocated[(rank + 1) * 30000];
    MPI_Reduce(&mine, &sum, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) {
        for (int i = 0; i < WHOLE; i++) allocated[i] = 1;
        for (int i = 0; i < WHOLE; i++) whole += allocated[i];
        printf("sum %.0f of %.0f\n", sum, whole);
    }
    free((void *)allocated);
    MPI_Finalize();
}
