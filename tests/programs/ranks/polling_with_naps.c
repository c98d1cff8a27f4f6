// ranks: 3
// finding: deadlock
#include <mpi.h>
#include <unistd.h>

int main(int argc, char **argv) {
    int value, arrived = 0;
    MPI_Request request;
    MPI_Init(&argc, &argv);
    MPI_Irecv(&value, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &request);
    while (!arrived) {
        MPI_Test(&request, &arrived, MPI_STATUS_IGNORE); // <- here
        usleep(1000);
    }
    MPI_Finalize();
    return 0;
}
