#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int mine = rank + 1, sum;

  MPI_Reduce(&mine, &sum, 1, MPI_INT,
             MPI_SUM, 0, MPI_COMM_WORLD);
  MPI_Allreduce(&mine, &sum, 1, MPI_INT,
                MPI_SUM, MPI_COMM_WORLD);

  if (rank == 0) printf("sum: %d\n", sum);
  MPI_Finalize();
  return 0;
}
