#include <mpi.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int mine[2] = {7 - 2 * rank, 20 + rank};
  int everyone[size];

  MPI_Allgather(mine, 1, MPI_INT,
                everyone, 1, MPI_INT, MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
