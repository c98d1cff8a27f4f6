#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int baton[2] = {0, 0}, tag = 7;

  if (rank > 0)
    MPI_Recv(baton, 2, MPI_INT, rank - 1, tag,
             MPI_COMM_WORLD, MPI_STATUS_IGNORE);

  baton[0] += 1;
  baton[1] += 10 * (rank + 1);
  printf("%d runners, %d metres\n", baton[0], baton[1]);

  if (rank < size - 1)
    MPI_Send(baton, 2, MPI_INT, rank + 1, tag,
             MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
