// ranks: 1
// finding: invalid-argument
// says: MPI_STATUS_IGNORE
#include <mpi.h>

int main(int argc, char **argv) {
    int arrived;
    MPI_Init(&argc, &argv);
    MPI_Iprobe(0, 0, MPI_COMM_WORLD, &arrived, 0); // <- here
    MPI_Finalize();
    return 0;
}
