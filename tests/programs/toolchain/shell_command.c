// ranks: 1
// mode: check fast
// finding: unsupported
// says: hostname
// prints: 0 32512
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int slept = system("sleep 0.01");
    printf("%d %d\n", slept, system("pause"));
    system("sleep 0; hostname"); // <- here
    MPI_Finalize();
}
