// ranks: 8
// finding: limit
// says: together
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    char *volatile block = malloc(600 << 20); // <- here
    MPI_Barrier(MPI_COMM_WORLD);
    free(block);
    MPI_Finalize();
}
