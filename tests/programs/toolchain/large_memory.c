// ranks: 1
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static double field[20000000];

int main(void) {
    char frame[7 << 20], *heap = malloc(300 << 20);
    MPI_Init(NULL, NULL);
    field[19999999] = frame[0] = heap[(300 << 20) - 1] = 3;
    printf("%g %g\n", field[0], field[19999999] + frame[0]);
    MPI_Finalize();
}
