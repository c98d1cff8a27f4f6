// ranks: 3
#include <mpi.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Request requests[4];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int left = (rank + size - 1) % size, right = (rank + 1) % size;
  int u[6] = {0, 10 * rank + 1, 0, 0, 10 * rank + 4, 0};
  MPI_Recv_init(&u[0], 1, MPI_INT, left, 1, MPI_COMM_WORLD, &requests[0]);
  MPI_Recv_init(&u[5], 1, MPI_INT, right, 2, MPI_COMM_WORLD, &requests[1]);
  MPI_Send_init(&u[1], 1, MPI_INT, left, 2, MPI_COMM_WORLD, &requests[2]);
  MPI_Send_init(&u[4], 1, MPI_INT, right, 1, MPI_COMM_WORLD, &requests[3]);
  MPI_Startall(4, requests);
  MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
  for (int i = 0; i < 4; i++) MPI_Request_free(&requests[i]);

  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Send(u, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
  // Nobody receives this, so that the run has a finding.
  if (rank == 0) MPI_Send(u, 1, MPI_INT, 1, 9, MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
