// ranks: 2
// finding: buffer-type
// says: data
#include <mpi.h>
#include <vector>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    std::vector<int> values(2), got(2);
    if (rank == 0) MPI_Send(&values, 2, MPI_INT, 1, 0, MPI_COMM_WORLD); // <- here
    else MPI_Recv(got.data(), 2, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Finalize();
    return 0;
}
