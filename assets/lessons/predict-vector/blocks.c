#include <mpi.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int row[12], got[6] = {0};
  for (int i = 0; i < 12; i++) row[i] = 10 * i;

  MPI_Datatype picked;
  MPI_Type_vector(3, 2, 4, MPI_INT, &picked);
  MPI_Type_commit(&picked);

  if (rank == 0)
    MPI_Bcast(&row[1], 1, picked, 0, MPI_COMM_WORLD);
  else
    MPI_Bcast(got, 6, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Type_free(&picked);
  MPI_Finalize();
  return 0;
}
