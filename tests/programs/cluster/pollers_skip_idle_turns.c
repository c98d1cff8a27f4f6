// ranks: 40
// cluster: {"coresPerNode": 1}
// repeatable: yes
// between: arrived 10000002 10000002.3
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
    int rank, size, value = 0, is_done = 0;
    MPI_Request request;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (rank == 0) {
        sleep(10);
        for (int other = 1; other < size; other++) MPI_Send(&value, 1, MPI_INT, other, 0, MPI_COMM_WORLD);
    } else {
        MPI_Irecv(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
        while (!is_done) MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
    }
    if (rank == 1) printf("arrived %.4f\n", MPI_Wtime() * 1e6);
    MPI_Finalize();
}
