// ranks: 2
// finding: invalid-argument
// says: MPI_IN_PLACE
#include <mpi.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Reduce(MPI_IN_PLACE, &rank, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD); // <- here
    MPI_Finalize();
    return 0;
}
