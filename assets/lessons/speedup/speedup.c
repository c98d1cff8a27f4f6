#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  long strips = 20000000;
  double start = MPI_Wtime(), part = 0, pi;

  for (long i = rank; i < strips; i += size) {
    double x = (i + 0.5) / strips;
    part += 4 / (1 + x * x) / strips;
  }
  MPI_Reduce(&part, &pi, 1, MPI_DOUBLE,
             MPI_SUM, 0, MPI_COMM_WORLD);

  if (rank == 0)
    printf("pi = %.8f in %.3f s\n",
           pi, MPI_Wtime() - start);
  MPI_Finalize();
  return 0;
}
