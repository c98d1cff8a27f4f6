// ranks: 2
// finding: unsupported
// says: MPI_Fetch_and_op
// A cluster counts to 2. Here both ranks would store 1.
#include <mpi.h>
#include <stdatomic.h>

int main(int argc, char **argv) {
    int rank, unit;
    atomic_int *counter;
    MPI_Aint size;
    MPI_Win window;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Win_allocate_shared(rank * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &counter, &window); // <- here
    MPI_Win_shared_query(window, 1, &size, &unit, &counter);
    MPI_Win_fence(0, window);
    atomic_fetch_add(counter, 1);
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
    MPI_Finalize();
}
