// ranks: 2
// finding: pending-buffer
// says: value
// says: unlock
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int rank, value = 1, *cells = calloc(4, sizeof(int));
    MPI_Win window;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
    MPI_Get(&value, 1, MPI_INT, 0, 0, 1, MPI_INT, window);
    cells[3] = value; // <- here
    MPI_Win_unlock(0, window);
    MPI_Win_free(&window);
    MPI_Finalize();
}
