// ranks: 2
// args: two words
// stdin: 1 2
// stdin: 3
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int rank, sum = 0, value;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    while (rank == 0 && scanf("%d", &value) == 1) sum += value;
    printf("%d %s\n", sum, argv[argc - 1]);
    MPI_Finalize();
}
