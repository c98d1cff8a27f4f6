// MPI_Waitany and MPI_Testany give each request of a long array once, in whatever order they complete.
// ranks: 2
#include <mpi.h>
#include <stdio.h>

enum { N = 500 };

int main(int argc, char **argv) {
    int rank, values[N], seen[N] = {0}, index = 0, is_done = 1, right = 0;
    MPI_Request requests[N];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < N; i++) {
        int tag = values[i] = i * 7 % N;
        if (rank == 0) MPI_Irecv(&values[i], 1, MPI_INT, 1, i, MPI_COMM_WORLD, &requests[i]);
        else MPI_Isend(&values[i], 1, MPI_INT, 0, tag, MPI_COMM_WORLD, &requests[i]);
    }
    for (int turn = 0; !is_done || index != MPI_UNDEFINED; turn++) {
        if (turn % 2) MPI_Testany(N, requests, &index, &is_done, MPI_STATUS_IGNORE);
        else is_done = MPI_Waitany(N, requests, &index, MPI_STATUS_IGNORE) == MPI_SUCCESS;
        if (index != MPI_UNDEFINED) right += !seen[index]++ && (rank || values[index] == index);
    }
    printf("%d right\n", right);
    return MPI_Finalize();
}
