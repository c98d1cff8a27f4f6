// ranks: 2
// mode: fast
// prints: gave up
// The counter lives in a register of a caller's caller, and memory is the same at every poll.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

__attribute__((noinline)) static int has_mail(void) {
    int arrived;
    usleep(2000);
    MPI_Iprobe(1, 0, MPI_COMM_WORLD, &arrived, MPI_STATUS_IGNORE);
    return arrived;
}

static int (*volatile look)(void) = has_mail;

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int tries = 0; rank == 0 && tries < 200 && !look(); tries++) {}
    MPI_Barrier(MPI_COMM_WORLD);
    puts("gave up");
    MPI_Finalize();
}
