// ranks: 3
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size, reply[4] = {-1, -1, -1, -1};
  MPI_Request requests[2];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int edge[2] = {10 * rank, 10 * rank + 1}, halo[2];
  MPI_Irecv(halo, 2, MPI_INT, (rank + size - 1) % size, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Isend(edge, 2, MPI_INT, (rank + 1) % size, 0, MPI_COMM_WORLD, &requests[1]);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  printf("halo %d %d\n", halo[0], halo[1]);

  if (rank == 1) MPI_Send(halo, 2, MPI_INT, 0, 7, MPI_COMM_WORLD);
  if (rank == 0) MPI_Recv(reply, 4, MPI_INT, 1, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Finalize();
  return 0;
}
