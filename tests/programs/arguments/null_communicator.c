// ranks: 2
// finding: invalid-argument
// says: MPI_COMM_NULL
#include <mpi.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm part;
    MPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? 0 : MPI_UNDEFINED, 0, &part);
    MPI_Barrier(part); // <- here
    MPI_Finalize();
    return 0;
}
