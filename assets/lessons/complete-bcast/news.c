#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int settings[2] = {0, 0};
  if (rank == 0)
    scanf("%d %d", &settings[0], &settings[1]);

  // Your call goes here.

  printf("I start at %d\n",
         settings[0] + rank * settings[1]);
  MPI_Finalize();
  return 0;
}
