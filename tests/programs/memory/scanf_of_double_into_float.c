// ranks: 2
// stdin: 1.5
// finding: program-error
// says: step
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    float step;
    if (rank == 0) scanf("%lf", &step); // <- here
    MPI_Finalize();
    return 0;
}
