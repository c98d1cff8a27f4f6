// ranks: 4
// time-limit: 1500
// finding: limit
#include <mpi.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    while (rank == 2) {} // <- here
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
}
