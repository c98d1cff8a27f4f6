// ranks: 2
// mode: fast
// finding: deadlock
// says: polls
#include <mpi.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int values[3], done = 0;
    MPI_Request requests[3];
    for (int tag = 0; tag < 3; tag++) MPI_Irecv(&values[tag], 1, MPI_INT, 1 - rank, tag, MPI_COMM_WORLD, &requests[tag]);
    for (int next = 0; !done; next = (next + 1) % 3) MPI_Test(&requests[next], &done, MPI_STATUS_IGNORE); // <- here
    MPI_Finalize();
}
