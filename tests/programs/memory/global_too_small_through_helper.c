// ranks: 2
// finding: buffer-too-small
// says: table
// says: 6
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static double table[6];

static void share(void *data, int count) {
    MPI_Bcast(data, count, MPI_DOUBLE, 0, MPI_COMM_WORLD); // <- here
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    share(table + 2, 5);
    MPI_Finalize();
    return 0;
}
