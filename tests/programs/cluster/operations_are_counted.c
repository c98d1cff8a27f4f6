// ranks: 2
// cluster: {}
// repeatable: yes
// lab-only: its times are those of the simulated cluster
// By the table in docs/simulated-cluster.md, in tenths of a nanosecond for each turn. The loop's own `i < N` and `i++` are two.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 1000000 };
static double a[N], b[N], start;

static void tell(const char *what) {
    printf("%s %.1f\n", what, (MPI_Wtime() - start) * 1e10 / N);
    start = MPI_Wtime();
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        double sum = 0, divisor = argc;
        start = MPI_Wtime();
        for (int i = 0; i < N; i++) a[i] = i;
        tell("a store");
        for (int i = 0; i < N; i++) sum += a[i] / divisor;
        tell("a load, a division and a sum");
        memcpy(b, a, sizeof a);
        tell("a copy of 8 bytes");
        // The heap grows several times, and the optimiser takes it that `malloc` leaves the count alone.
        char *volatile last;
        for (int i = 0; i < N; i++) if (i < N / 100) last = malloc(4000);
        tell("a comparison, and a call with a store in one turn of a hundred");
        printf("%.0f\n", sum + b[1]);
    }
    MPI_Finalize();
}
