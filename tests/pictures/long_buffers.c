// ranks: 2
#include <mpi.h>
#include <stdlib.h>

#define N 10000000

int main(int argc, char **argv) {
  int rank, *ramp = calloc(N, sizeof *ramp), *half = calloc(N / 2, sizeof *half);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; rank == 0 && i < N; i++) ramp[i] = i;
  MPI_Scatter(ramp, N / 2, MPI_INT, half, N / 2, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Bcast(half, 0, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
