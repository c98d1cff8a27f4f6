// ranks: 3
// finding: collective-mismatch
// says: never
#include <mpi.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm copy;
    MPI_Comm_dup(MPI_COMM_WORLD, &copy);
    if (rank == 0) MPI_Bcast(&rank, 1, MPI_INT, 0, copy); // <- here
    MPI_Comm_free(&copy);
    MPI_Finalize();
}
