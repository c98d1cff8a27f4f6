// ranks: 3
// finding: collective-mismatch
// says: expects
#include <mpi.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int mine[2] = {rank, rank}, all[6], counts[3] = {2, 2, 2}, starts[3] = {0, 2, 4};
    MPI_Gatherv(mine, rank == 2 ? 1 : 2, MPI_INT, all, counts, starts, MPI_INT, 0, MPI_COMM_WORLD); // <- here
    MPI_Finalize();
}
