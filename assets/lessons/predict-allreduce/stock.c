#include <mpi.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int stock[2] = {2 * rank + 1, 10 - 3 * rank};

  MPI_Allreduce(MPI_IN_PLACE, stock, 2, MPI_INT,
                MPI_SUM, MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
