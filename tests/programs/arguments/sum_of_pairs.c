// ranks: 1
// finding: invalid-argument|buffer-type
// says: MPI_LONG
#include <mpi.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    long mine = 1, total;
    MPI_Reduce(&mine, &total, 1, MPI_LONG_INT, MPI_SUM, 0, MPI_COMM_WORLD); // <- here
    MPI_Finalize();
}
