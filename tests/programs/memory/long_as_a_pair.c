// ranks: 1
// finding: buffer-type
// says: MPI_LONG
#include <mpi.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    long total = 1;
    MPI_Bcast(&total, 1, MPI_LONG_INT, 0, MPI_COMM_WORLD); // <- here
    MPI_Finalize();
}
