// ranks: 1
// flags: -fno-strict-aliasing
#include <mpi.h>
#include <stdio.h>

__attribute__((noinline)) int overwrite(int *as_int, float *as_float) {
    *as_int = 1;
    *as_float = 0.0f;
    return *as_int;
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int word, *volatile alias = &word;
    printf("%d\n", overwrite(alias, (float *)alias));
    MPI_Finalize();
}
