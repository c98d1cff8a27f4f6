// Paste your program over this one, or drop its files on the page.
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, number = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  if (rank == 0) number = 42;
  MPI_Bcast(&number, 1, MPI_INT, 0, MPI_COMM_WORLD);

  printf("rank %d has %d\n", rank, number);
  MPI_Finalize();
  return 0;
}
