// ranks: 4
#include <mpi.h>
#include <string.h>

int main(int argc, char **argv) {
  int rank, all[9], part[4] = {0}, counts[4] = {3, 1, 0, 2}, starts[4] = {0, 4, 5, 7};
  int flags, merged, prefix, row[4], column[4], totals[3];
  char word[12] = "";
  MPI_Comm half;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  for (int i = 0; i < 9; i++) all[i] = 10 * i;
  MPI_Scatterv(all, counts, starts, MPI_INT, part, counts[rank], MPI_INT, 0, MPI_COMM_WORLD);

  flags = 1 << rank | 32;
  MPI_Reduce(&flags, &merged, 1, MPI_INT, MPI_BOR, 2, MPI_COMM_WORLD);
  MPI_Scan(&counts[rank], &prefix, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);

  for (int i = 0; i < 4; i++) row[i] = 10 * rank + i;
  MPI_Alltoall(row, 1, MPI_INT, column, 1, MPI_INT, MPI_COMM_WORLD);

  if (rank == 0) strcpy(word, "hello MPI");
  MPI_Bcast(word, 10, MPI_CHAR, 0, MPI_COMM_WORLD);

  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
  for (int i = 0; i < 3; i++) totals[i] = rank + i;
  MPI_Allreduce(MPI_IN_PLACE, totals, 3, MPI_INT, MPI_SUM, half);
  MPI_Comm_free(&half);
  MPI_Finalize();
  return 0;
}
