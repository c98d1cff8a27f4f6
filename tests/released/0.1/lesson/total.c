#include <mpi.h>
#include <stdio.h>
#include "scale.h"

int main(int argc, char **argv) {
  int rank, base = 0, typed = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  fscanf(fopen("base.txt", "r"), "%d", &base);
  int part = base + SCALE * rank + OFFSET, total = part;
  if (rank == 0 && scanf("%d", &typed)) printf("%s: %d\n", argv[1], total + typed);
  MPI_Finalize();
  return 0;
}
