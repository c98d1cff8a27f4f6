// ranks: 1
// finding: compile-error
// says: Best
#include <mpi.h>
#include <stdio.h>

typedef struct {
    double value;
    int owner;
} Best;

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    Best best = {2.5, 3};
    printf("%.1f on %d\n", best); // <- here
    MPI_Finalize();
    return 0;
}
