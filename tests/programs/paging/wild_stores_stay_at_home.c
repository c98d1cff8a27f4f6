// Without the sanitizer, stores through a stray pointer go unnoticed until one leaves the rank's memory.
// ranks: 50
// mode: fast
// finding: program-error
// says: outside
// prints: 0 ranks were hit
#include <mpi.h>
#include <stdio.h>
#include <string.h>

static int mine[20000], never_written[20000];

int main(int argc, char **argv) {
    int rank, hit = 0, all;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    volatile int *values = mine, *zeros = never_written;
    for (int i = 0; i < 20000; i++) values[i] = rank + zeros[i];
    MPI_Barrier(MPI_COMM_WORLD);
    char *volatile stray = (char *)(long)argc;
    if (rank == 1) {
        for (long at = 0; at < 8 << 20; at += 1000) stray[at] = 1;
        memset(stray, 2, 200 << 20);
        memset(never_written, 3, sizeof never_written);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    for (int i = 0; i < 20000 && rank != 1; i++) hit |= values[i] != rank || zeros[i];
    MPI_Allreduce(&hit, &all, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 1) {
        printf("%d ranks were hit\n", all);
        stray[1L << 30] = 4; // <- here
    }
    MPI_Finalize();
}
