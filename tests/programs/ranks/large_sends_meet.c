// ranks: 2
// finding: deadlock
// says: buffering
#include <mpi.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    static double out[20000], in[20000];
    MPI_Send(out, 20000, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD); // <- here
    MPI_Recv(in, 20000, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Finalize();
}
