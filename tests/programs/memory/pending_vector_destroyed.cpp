// ranks: 2
// finding: pending-buffer
// says: part
#include <mpi.h>
#include <vector>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Request request;
    {
        std::vector<int> part(4);
        MPI_Ibcast(part.data(), 4, MPI_INT, 0, MPI_COMM_WORLD, &request); // <- here
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Finalize();
    return 0;
}
