#include <mpi.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int cards[2 * size], hand[2] = {0};
  for (int i = 0; i < 2 * size; i++)
    cards[i] = 10 * (rank + 1) + i;
  int root = size - 1;

  MPI_Scatter(cards, 2, MPI_INT,
              hand, 2, MPI_INT, root, MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
