#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int counts[size], starts[size], next = 0;
  for (int r = 0; r < size; r++) {
    counts[r] = 10 / size + (r < 10 % size);
    starts[r] = next;
    next += counts[r];
  }
  int all[10] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  int mine[10], n = counts[rank];

  MPI_Scatterv(all, counts, starts, MPI_INT,
               mine, n, MPI_INT, 0, MPI_COMM_WORLD);
  for (int i = 0; i < n; i++) mine[i] *= mine[i];
  MPI_Gatherv(mine, n, MPI_INT, all, counts, starts,
              MPI_INT, 0, MPI_COMM_WORLD);

  printf("I squared %d values\n", n);
  MPI_Finalize();
  return 0;
}
