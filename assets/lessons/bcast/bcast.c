#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int date[3] = {0, 0, 0};
  if (rank == 0) {
    date[0] = 1994;
    date[1] = 5;
    date[2] = 5;
  }

  MPI_Bcast(date, 3, MPI_INT, 0, MPI_COMM_WORLD);

  printf("%d %d %d\n", date[0], date[1], date[2]);
  MPI_Finalize();
  return 0;
}
