// ranks: 2
// prints: 5 12 23 8
// buffer: {"call": "MPI_Accumulate", "rank": 0, "role": "send", "name": "added", "before": [6, 16]}
// buffer: {"call": "MPI_Accumulate", "rank": 0, "role": "recv", "windowOf": 1, "name": "cells", "before": [6, 7], "after": [12, 23], "sources": [[[0, 0], [1, 0]], [[0, 1], [1, 1]]]}
// buffer: {"call": "MPI_Get", "rank": 1, "role": "recv", "name": "last", "before": [0], "after": [4], "sources": [[[0, 0]]]}
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int rank, added[2] = {6, 16}, last = 0;
    MPI_Win window;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int cells[4] = {4 * rank + 1, 4 * rank + 2, 4 * rank + 3, 4 * rank + 4};
    MPI_Win_create(cells, sizeof cells, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_fence(0, window);
    if (rank == 0) MPI_Accumulate(added, 2, MPI_INT, 1, 1, 2, MPI_INT, MPI_SUM, window);
    if (rank == 1) MPI_Get(&last, 1, MPI_INT, 0, 3, 1, MPI_INT, window);
    MPI_Win_fence(0, window);
    printf("%d %d %d %d\n", cells[0], cells[1], cells[2], cells[3]);
    MPI_Win_free(&window);
    MPI_Finalize();
}
