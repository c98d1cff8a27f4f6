#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int apples = 10 * (rank + 1), total;
  MPI_Allreduce(&apples, &total, 1, MPI_INT,
                MPI_SUM, MPI_COMM_WORLD);
  printf("%d of %d apples\n", apples, total);

  int heaviest[2] = {90 + 7 * rank % 20, 80 - rank};
  MPI_Allreduce(MPI_IN_PLACE, heaviest, 2, MPI_INT,
                MPI_MAX, MPI_COMM_WORLD);
  printf("heaviest: %d %d\n", heaviest[0], heaviest[1]);
  MPI_Finalize();
  return 0;
}
