// ranks: 2
// finding: deadlock
// says: MPI_Win_test
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int rank, value = 1, *cells = calloc(4, sizeof(int));
    MPI_Win window;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Win_create(cells, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Group everyone;
    MPI_Win_get_group(window, &everyone);
    if (rank == 0) MPI_Win_post(everyone, 0, window);
    for (value = rank; !value;) MPI_Win_test(window, &value); // <- here
    MPI_Win_free(&window);
    MPI_Finalize();
}
