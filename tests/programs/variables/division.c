// ranks: 3
// finding: program-error
// end: {"line": 13, "rank": 1, "function": "share", "variables": {"parts": 0, "k": 3000, "sum": 4498500}}
// end: {"line": 13, "rank": 1, "frame": 1, "variables": {"step": 2}, "iterations": [3]}
// end: {"line": 28, "rank": 0, "variables": {"step": 2, "rank": 0}}
// end: {"line": 26, "rank": 2, "variables": {"i": 5000, "twice": 10000}}
#include <mpi.h>

static long share(int step, int rank) {
    long sum = 0;
    for (int k = 0; k < 4000; k++) {
        int parts = step == 2 && rank == 1 && k == 3000 ? 0 : 1;
        sum += k / parts; // <- here
    }
    return sum;
}

int main(int argc, char **argv) {
    int rank, cells[5000];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int step = 0; step < 4; step++) {
        share(step, rank);
        for (int i = 0; i < 5000 + (step == 2 && rank == 2); i++) {
            int twice = 2 * i;
            cells[i] = twice; // <- here
        }
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
}
