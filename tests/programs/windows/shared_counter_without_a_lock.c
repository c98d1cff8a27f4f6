// ranks: 2
// finding: one-sided
// says: MPI_Fetch_and_op
#include <mpi.h>

int main(int argc, char **argv) {
    int rank, *counter;
    MPI_Win window;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Win_allocate_shared(rank * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &counter, &window); // <- here
    MPI_Win_fence(0, window);
    *counter += rank + 1;
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
    MPI_Finalize();
}
