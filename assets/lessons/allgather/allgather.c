#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  // Each rank knows where its own ship is.
  int mine[2] = {10 + rank, 50 - 2 * rank};
  int all[2 * size];

  MPI_Allgather(mine, 2, MPI_INT,
                all, 2, MPI_INT, MPI_COMM_WORLD);

  int next = (rank + 1) % size;
  printf("ship %d is at %d %d\n",
         next, all[2 * next], all[2 * next + 1]);
  MPI_Finalize();
  return 0;
}
