#include <mpi.h>
#include <stdio.h>

struct located { double value; int rank; };

int main(int argc, char **argv) {
  double jumps[3][4] = {{5.5, 8, 2, 4},
                        {9, 3.5, 7, 1},
                        {3, 6, 7, 6.5}};
  struct located mine[4], best[4] = {{0}};
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; i < 4; i++) {
    mine[i].value = jumps[rank % 3][i] - rank / 3;
    mine[i].rank = rank;
  }

  MPI_Reduce(mine, best, 4, MPI_DOUBLE_INT,
             MPI_MAXLOC, 0, MPI_COMM_WORLD);

  for (int i = 0; rank == 0 && i < 4; i++)
    printf("jump %d: %g by rank %d\n",
           i, best[i].value, best[i].rank);
  MPI_Finalize();
  return 0;
}
