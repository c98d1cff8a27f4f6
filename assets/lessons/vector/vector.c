#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int matrix[3][4] = {{11, 12, 13, 14},
                      {21, 22, 23, 24},
                      {31, 32, 33, 34}};
  int got[3];
  MPI_Datatype column;
  MPI_Type_vector(3, 1, 4, MPI_INT, &column);
  MPI_Type_commit(&column);

  if (rank == 0) {
    MPI_Bcast(&matrix[0][1], 1, column,
              0, MPI_COMM_WORLD);
  } else {
    MPI_Bcast(got, 3, MPI_INT, 0, MPI_COMM_WORLD);
    printf("%d %d %d\n", got[0], got[1], got[2]);
  }
  MPI_Type_free(&column);
  MPI_Finalize();
  return 0;
}
