#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int rows = (size + 1) / 2 * 2;
  int matrix[rows][4], mine[2][2];
  for (int i = 0; i < rows * 4; i++)
    matrix[i / 4][i % 4] = i;

  MPI_Datatype shape, tile;
  MPI_Type_vector(2, 2, 4, MPI_INT, &shape);
  MPI_Type_create_resized(shape, 0, sizeof(int), &tile);
  MPI_Type_commit(&tile);

  int counts[size], corners[size];
  for (int r = 0; r < size; r++) {
    counts[r] = 1;
    corners[r] = r / 2 * 8 + r % 2 * 2;
  }
  MPI_Scatterv(matrix, counts, corners, tile,
               mine, 4, MPI_INT, 0, MPI_COMM_WORLD);

  printf("%d %d %d %d\n", mine[0][0], mine[0][1],
         mine[1][0], mine[1][1]);
  MPI_Type_free(&shape);
  MPI_Type_free(&tile);
  MPI_Finalize();
  return 0;
}
