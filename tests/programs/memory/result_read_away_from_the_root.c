// ranks: 2
// note: misunderstanding
// says: total
// says: MPI_Allreduce
// prints: total 1
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int total = 0;
    MPI_Reduce(&rank, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    printf("total %d\n", total); // <- here
    MPI_Finalize();
    return 0;
}
