#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int matrix[3][3] = {{0}};
  for (int i = 0; rank == 0 && i < 9; i++)
    matrix[i / 3][i % 3] = i + 1;

  int lengths[3] = {1, 2, 3}, starts[3] = {0, 3, 6};
  MPI_Datatype triangle;
  MPI_Type_indexed(3, lengths, starts,
                   MPI_INT, &triangle);
  MPI_Type_commit(&triangle);

  MPI_Bcast(matrix, 1, triangle, 0, MPI_COMM_WORLD);

  for (int i = 0; i < 3; i++)
    printf("%d %d %d\n",
           matrix[i][0], matrix[i][1], matrix[i][2]);
  MPI_Type_free(&triangle);
  MPI_Finalize();
  return 0;
}
