#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int table[3][3] = {{6, 0, 1}, {3, 5, 0}, {7, 4, 0}};
  int mine[3] = {1, 1, 1}, result[3];
  for (int i = 0; rank < 3 && i < 3; i++)
    mine[i] = table[rank][i];

  MPI_Op ops[10] = {
    MPI_SUM, MPI_PROD, MPI_MAX, MPI_MIN,
    MPI_LAND, MPI_LOR, MPI_LXOR,
    MPI_BAND, MPI_BOR, MPI_BXOR};
  for (int i = 0; i < 10; i++) {
    MPI_Reduce(mine, result, 3, MPI_INT,
               ops[i], 0, MPI_COMM_WORLD);
    if (rank == 0)
      printf("%d %d %d\n",
             result[0], result[1], result[2]);
  }

  int pair[2] = {mine[0], rank}, best[2];
  MPI_Reduce(pair, best, 1, MPI_2INT,
             MPI_MAXLOC, 0, MPI_COMM_WORLD);
  MPI_Reduce(pair, best, 1, MPI_2INT,
             MPI_MINLOC, 0, MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
