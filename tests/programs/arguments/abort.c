// ranks: 3
// finding: program-error
// says: MPI_Abort
#include <mpi.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 1) MPI_Abort(MPI_COMM_WORLD, 7); // <- here
    MPI_Finalize();
    return 0;
}
