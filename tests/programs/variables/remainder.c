// ranks: 3
// stop: {"line": 17, "rank": 2, "variables": {"first": 6, "last": 9, "i": 6, "sum": 0}}
// stop: {"line": 17, "rank": 2, "visit": 2, "variables": {"i": 8, "sum": 13}}
// stop: {"line": 19, "rank": 1, "variables": {"sum": 12, "strips": 10}}
#include <mpi.h>
#include <stdio.h>

int strips = 10;

int main(int argc, char **argv) {
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    int first = rank * (strips / size), last = first + strips / size, sum = 0, total;
    for (int i = first; i < last; i++) {
        sum += i;
    }
    MPI_Reduce(&sum, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) printf("%d\n", total);
    MPI_Finalize();
}
