// ranks: 2
// mode: fast
// finding: program-error
// says: zero
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    printf("%d\n", 12 / rank); // <- here
    MPI_Finalize();
    return 0;
}
