// ranks: 1
#include <mpi.h>
#include <stdio.h>

half(n) { if (n < 0) return; return n / 2; }

int main(int argc, char *argv) {
    MPI_Init(NULL, NULL);
    printf("%d %d\n", argc, half(9));
    MPI_Finalize();
}
