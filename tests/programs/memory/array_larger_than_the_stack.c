// ranks: 2
// finding: program-error
// says: malloc
#include <mpi.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int n = 2000;
    double matrix[n][n]; // <- here
    matrix[0][0] = rank;
    MPI_Finalize();
    return 0;
}
