// ranks: 1
// note: unsupported
// says: system
// prints: went on
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    MPI_Init(NULL, NULL);
    system("hostname"); // <- here
    puts("went on");
    MPI_Finalize();
}
