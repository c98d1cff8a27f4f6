#include <mpi.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int table[3][3] = {{1, 5, 7}, {2, 3, 7}, {4, 6, 2}};
  int *flags = table[rank % 3], result[3] = {0};

  MPI_Reduce(flags, result, 3, MPI_INT,
             MPI_BXOR, 0, MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
