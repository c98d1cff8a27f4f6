#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int degrees[6] = {4, 7, -2, 5, -6, 3};
  int part[6] = {0}, sum[6], max[6];
  for (int i = rank; i < 6; i += size)
    part[i] = degrees[i];

  MPI_Reduce(part, sum, 6, MPI_INT,
             MPI_SUM, 0, MPI_COMM_WORLD);
  MPI_Reduce(part, max, 6, MPI_INT,
             MPI_MAX, 0, MPI_COMM_WORLD);

  for (int i = 0; rank == 0 && i < 6; i++)
    printf("sum %d, max %d\n", sum[i], max[i]);
  MPI_Finalize();
  return 0;
}
