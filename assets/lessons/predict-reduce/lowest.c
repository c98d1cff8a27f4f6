#include <mpi.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int prices[4], best[4] = {0};
  for (int i = 0; i < 4; i++)
    prices[i] = (rank + 3) * (i + 2) % 7 + 2;

  MPI_Reduce(prices, best, 4, MPI_INT,
             MPI_MIN, 0, MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
