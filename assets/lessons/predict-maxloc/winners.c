#include <mpi.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int scores[3][3] = {{8, 2, 6}, {5, 9, 4}, {3, 7, 6}};
  struct { int score, shirt; } mine[3], best[3] = {{0}};
  for (int i = 0; i < 3; i++) {
    mine[i].score = scores[rank % 3][i];
    mine[i].shirt = 30 - 10 * (rank % 3);
  }

  MPI_Reduce(mine, best, 3, MPI_2INT,
             MPI_MAXLOC, 0, MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
