#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int cards[2 * size], hand[2], scores[size];
  if (rank == 0)
    for (int i = 0; i < 2 * size; i++) cards[i] = 10 + i;

  MPI_Scatter(cards, 2, MPI_INT,
              hand, 2, MPI_INT, 0, MPI_COMM_WORLD);

  int score = hand[0] + hand[1];
  printf("%d + %d = %d\n", hand[0], hand[1], score);

  MPI_Gather(&score, 1, MPI_INT,
             scores, 1, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
