#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, votes[4], total[4] = {0};
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  // Each rank counts one town's votes.
  for (int i = 0; i < 4; i++)
    votes[i] = (rank + 1) * (i + 2) % 9 + i;

  MPI_Reduce(votes, total, 4, MPI_INT,
             MPI_SUM, 0, MPI_COMM_WORLD);

  if (rank == 0)
    printf("total: %d %d %d %d\n",
           total[0], total[1], total[2], total[3]);
  MPI_Finalize();
  return 0;
}
