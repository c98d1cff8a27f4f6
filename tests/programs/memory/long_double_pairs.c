// ranks: 2
// prints: 2 on 1
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    struct { long double value; int rank; } mine[2] = {{0, rank}, {rank + 1, rank}}, best[2];
    MPI_Allreduce(mine, best, 2, MPI_LONG_DOUBLE_INT, MPI_MAXLOC, MPI_COMM_WORLD);
    printf("%Lg on %d\n", best[1].value, best[1].rank);
    MPI_Finalize();
    return 0;
}
