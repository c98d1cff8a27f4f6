#include <mpi.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int counts[size], starts[size], n = 0;
  for (int r = size - 1; r >= 0; r--) {
    counts[r] = r + 1;
    starts[r] = n;
    n += counts[r];
  }
  int mine[rank + 1], line[n];
  for (int i = 0; i <= rank; i++)
    mine[i] = 10 * (rank + 1) + i;

  MPI_Gatherv(mine, rank + 1, MPI_INT, line, counts,
              starts, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
