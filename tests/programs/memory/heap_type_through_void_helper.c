// ranks: 2
// finding: buffer-type
// says: MPI_LONG
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static void share(void *data, int count) {
    MPI_Bcast(data, count, MPI_INT, 0, MPI_COMM_WORLD); // <- here
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    long *counts = (long *)calloc(4, sizeof(long));
    share(counts, 4);
    MPI_Finalize();
    return 0;
}
