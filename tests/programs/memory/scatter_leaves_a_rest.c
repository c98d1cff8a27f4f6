// ranks: 2
// note: misunderstanding
// says: MPI_Scatterv
// prints: got 4
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int all[5] = {1, 2, 3, 4, 5}, part[2];
    MPI_Scatter(all, 2, MPI_INT, part, 2, MPI_INT, 0, MPI_COMM_WORLD); // <- here
    printf("got %d\n", part[1]);
    MPI_Finalize();
    return 0;
}
