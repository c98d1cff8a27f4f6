#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int matrix[3][size], mine[3];
  for (int row = 0; row < 3; row++)
    for (int col = 0; col < size; col++)
      matrix[row][col] = 10 * (row + 1) + col;

  MPI_Datatype column, narrow;
  MPI_Type_vector(3, 1, size, MPI_INT, &column);
  MPI_Type_create_resized(column, 0, sizeof(int), &narrow);
  MPI_Type_commit(&column);
  MPI_Type_commit(&narrow);

  MPI_Scatter(matrix, 1, narrow,
              mine, 3, MPI_INT, 0, MPI_COMM_WORLD);

  printf("%d %d %d\n", mine[0], mine[1], mine[2]);
  MPI_Type_free(&column);
  MPI_Type_free(&narrow);
  MPI_Finalize();
  return 0;
}
