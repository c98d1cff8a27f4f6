// ranks: 1
// finding: buffer-type
// says: MPI_DOUBLE
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    double *values = calloc(8, sizeof *values);
    MPI_Bcast(&values[4], 4, MPI_FLOAT, 0, MPI_COMM_WORLD); // <- here
    MPI_Finalize();
}
