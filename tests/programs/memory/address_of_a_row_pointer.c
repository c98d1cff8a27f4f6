// ranks: 1
// finding: buffer-type
// says: pointer
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    double **rows = malloc(4 * sizeof *rows);
    for (int i = 0; i < 4; i++) rows[i] = calloc(2, sizeof **rows);
    MPI_Bcast(&rows[2], 2, MPI_DOUBLE, 0, MPI_COMM_WORLD); // <- here
    MPI_Finalize();
}
