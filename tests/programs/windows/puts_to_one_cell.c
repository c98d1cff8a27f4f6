// ranks: 3
// finding: one-sided
// says: cells
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int rank, value = 1, *cells = calloc(4, sizeof(int));
    MPI_Win window;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_fence(0, window);
    MPI_Put(&rank, 1, MPI_INT, 0, 2, 1, MPI_INT, window); // <- here
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
    MPI_Finalize();
}
