// ranks: 3
// finding: message-race
// says: MPI_DOUBLE
#include <mpi.h>
#include <unistd.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int count = rank;
    double mean = rank;
    if (rank == 0) {
        for (int i = 1; i < 3; i++) MPI_Recv(&count, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // <- here
        for (int i = 1; i < 3; i++) MPI_Recv(&mean, 1, MPI_DOUBLE, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    } else {
        MPI_Send(&count, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
        usleep(300000);
        MPI_Send(&mean, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
    }
    MPI_Finalize();
}
