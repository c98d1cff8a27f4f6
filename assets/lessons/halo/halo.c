#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int periodic = 0, left, right;
  MPI_Comm rod;
  MPI_Cart_create(MPI_COMM_WORLD, 1, &size,
                  &periodic, 0, &rod);
  MPI_Cart_shift(rod, 0, 1, &left, &right);

  // u[0] and u[4] are the halo.
  int u[5] = {0};
  for (int i = 1; i <= 3; i++) u[i] = 10 * rank + i;

  MPI_Sendrecv(&u[3], 1, MPI_INT, right, 0,
               &u[0], 1, MPI_INT, left, 0,
               rod, MPI_STATUS_IGNORE);
  MPI_Sendrecv(&u[1], 1, MPI_INT, left, 0,
               &u[4], 1, MPI_INT, right, 0,
               rod, MPI_STATUS_IGNORE);

  printf("%d | %d %d %d | %d\n",
         u[0], u[1], u[2], u[3], u[4]);
  MPI_Comm_free(&rod);
  MPI_Finalize();
  return 0;
}
