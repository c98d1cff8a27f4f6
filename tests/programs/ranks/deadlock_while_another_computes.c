// ranks: 3
// mode: fast
// finding: deadlock
#include <mpi.h>
#include <unistd.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int got;
    if (rank < 2) MPI_Recv(&got, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // <- here
    for (;;) MPI_Wtime(), usleep(1000);
    MPI_Finalize();
}
