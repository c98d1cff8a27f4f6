// ranks: 2
// finding: program-error
// says: function
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int (*step)(int) = rank ? abs : NULL;
    step(1); // <- here
    MPI_Finalize();
    return 0;
}
