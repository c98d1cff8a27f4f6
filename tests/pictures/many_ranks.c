// ranks: 16
#include <mpi.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int all[4 * size], mine[4], sums[4], seen[size];
  for (int i = 0; i < 4 * size; i++) all[i] = 3 * i;
  MPI_Scatter(all, 4, MPI_INT, mine, 4, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Reduce(mine, sums, 4, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  MPI_Gather(&rank, 1, MPI_INT, seen, 1, MPI_INT, 1, MPI_COMM_WORLD);
  MPI_Alltoall(all, 1, MPI_INT, seen, 1, MPI_INT, MPI_COMM_WORLD);

  MPI_Comm row;
  MPI_Comm_split(MPI_COMM_WORLD, 4 * rank / size, rank, &row);
  MPI_Bcast(mine, 3, MPI_INT, 1, row);
  MPI_Comm_free(&row);
  MPI_Finalize();
  return 0;
}
