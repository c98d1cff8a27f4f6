// ranks: 2
// prints: done
// buffer: {"call":"MPI_Bcast","rank":0,"role":"send","name":"grid","shape":[2,3]}
// buffer: {"call":"MPI_Reduce","rank":1,"role":"send","name":"rank"}
// buffer: {"call":"MPI_Allreduce","rank":0,"role":"recv","name":"sum"}
#include <mpi.h>
#include <stdio.h>

#define TOTAL(x) MPI_Allreduce(MPI_IN_PLACE, &x, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD)

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int grid[2][3] = {{0}}, sum = 1;
    MPI_Bcast((void *)&grid[0][0], 6, MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Reduce(rank == 0 ? MPI_IN_PLACE : &rank, &sum, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    TOTAL(sum);
    puts("done");
    MPI_Finalize();
    return 0;
}
