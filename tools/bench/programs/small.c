/* A first-week program. The benchmark replaces EDIT with a new number for each edit. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int rank, size, values[48], mine, total;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (int i = 0; i < size; i++) values[i] = i + EDIT;
    MPI_Scatter(values, 1, MPI_INT, &mine, 1, MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Reduce(&mine, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) printf("total %d\n", total);
    MPI_Finalize();
    return 0;
}
