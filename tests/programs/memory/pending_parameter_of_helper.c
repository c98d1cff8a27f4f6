// ranks: 2
// finding: pending-buffer
// says: value
// says: scope
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static MPI_Request post(int value, int to) {
    MPI_Request request;
    MPI_Isend(&value, 1, MPI_INT, to, 0, MPI_COMM_WORLD, &request); // <- here
    return request;
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int got;
    MPI_Request request = post(rank, 1 - rank);
    MPI_Recv(&got, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Finalize();
    return 0;
}
