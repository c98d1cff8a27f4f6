// ranks: 2
// finding: buffer-too-small
// says: piece
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    double **matrix = malloc(3 * sizeof *matrix);
    for (int i = 0; i < 3; i++) matrix[i] = calloc(3, sizeof(double));
    MPI_Bcast(&matrix[0][0], 9, MPI_DOUBLE, 0, MPI_COMM_WORLD); // <- here
    MPI_Finalize();
    return 0;
}
