// Each rank prints the seconds that it spends in one collective. Arguments: BYTES REPEATS NAME.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define IS(name) (strcmp(argv[3], name) == 0)

// Simulated ranks all start at once, and need one call. Real ones need barriers, and a first call that is not timed.
#define TIME(call)                                                \
  for (int turn = repeats > 1 ? -1 : 0; turn < repeats; turn++) { \
    if (repeats > 1) MPI_Barrier(WORLD);                          \
    double start = MPI_Wtime();                                   \
    call;                                                         \
    if (turn >= 0) seconds += MPI_Wtime() - start;                \
  }

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  int bytes = atoi(argv[1]), repeats = atoi(argv[2]);
  int gives_parts = IS("MPI_Alltoall") || (IS("MPI_Scatter") && rank == 0);
  int gets_parts = IS("MPI_Alltoall") || IS("MPI_Allgather") || (IS("MPI_Gather") && rank == 0);
  void *from = calloc(gives_parts ? size : 1, bytes), *to = calloc(gets_parts ? size : 1, bytes);
  if (!from || !to) return 1;

  double seconds = 0;
  if (IS("MPI_Bcast")) TIME(MPI_Bcast(from, bytes, MPI_BYTE, 0, WORLD))
  if (IS("MPI_Reduce")) TIME(MPI_Reduce(from, to, bytes, MPI_BYTE, MPI_BOR, 0, WORLD))
  if (IS("MPI_Allreduce")) TIME(MPI_Allreduce(from, to, bytes, MPI_BYTE, MPI_BOR, WORLD))
  if (IS("MPI_Scan")) TIME(MPI_Scan(from, to, bytes, MPI_BYTE, MPI_BOR, WORLD))
  if (IS("MPI_Scatter")) TIME(MPI_Scatter(from, bytes, MPI_BYTE, to, bytes, MPI_BYTE, 0, WORLD))
  if (IS("MPI_Gather")) TIME(MPI_Gather(from, bytes, MPI_BYTE, to, bytes, MPI_BYTE, 0, WORLD))
  if (IS("MPI_Allgather")) TIME(MPI_Allgather(from, bytes, MPI_BYTE, to, bytes, MPI_BYTE, WORLD))
  if (IS("MPI_Alltoall")) TIME(MPI_Alltoall(from, bytes, MPI_BYTE, to, bytes, MPI_BYTE, WORLD))
  printf("%.9e\n", seconds / repeats);
  MPI_Finalize();
  return 0;
}
