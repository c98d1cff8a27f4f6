// ranks: 2
// prints: all arrived
// The last of these messages does not fit in the ring while the receiver is away. That wait is soon over,
// and must not be taken for a deadlock when the receiver then waits for a slow sender.
#include <mpi.h>
#include <stdio.h>

static void compute(double seconds) {
    for (double start = MPI_Wtime(); MPI_Wtime() - start < seconds;) {}
}

int main(int argc, char **argv) {
    static char block[60000];
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 1) compute(0.3);
    for (int i = 0; i < 36; i++) {
        if (rank == 0 && i == 35) compute(0.3);
        if (rank == 0) MPI_Send(block, sizeof block, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
        else MPI_Recv(block, sizeof block, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    puts("all arrived");
    MPI_Finalize();
}
