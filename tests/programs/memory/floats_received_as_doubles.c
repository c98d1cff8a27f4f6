// ranks: 1
// finding: buffer-type
// says: MPI_FLOAT
#include <mpi.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    float values[4];
    MPI_Recv(values, 4, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // <- here
    MPI_Finalize();
}
