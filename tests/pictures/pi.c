// ranks: 4
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size, steps = 20000000;
  double mine = 0, pi;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Bcast(&steps, 1, MPI_INT, 0, MPI_COMM_WORLD);
  for (int i = rank; i < steps; i += size) {
    double x = (i + 0.5) / steps;
    mine += 4 / (1 + x * x) / steps;
  }
  MPI_Allreduce(&mine, &pi, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) printf("%.6f\n", pi);
  MPI_Finalize();
  return 0;
}
