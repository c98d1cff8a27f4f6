// ranks: 2
// finding: program-error
// says: pointer
#include <mpi.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int small[2] = {0}, far = 100000000;
    small[far + rank] = 1; // <- here
    MPI_Finalize();
    return 0;
}
