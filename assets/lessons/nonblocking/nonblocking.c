#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int out[size], in[size], n = 0;
  MPI_Request requests[2 * size];

  for (int r = 0; r < size; r++) {
    if (r == rank) continue;
    out[r] = 10 * rank + r;
    MPI_Irecv(&in[r], 1, MPI_INT, r, 0,
              MPI_COMM_WORLD, &requests[n++]);
    MPI_Isend(&out[r], 1, MPI_INT, r, 0,
              MPI_COMM_WORLD, &requests[n++]);
  }
  // Work that needs neither array can go here.
  MPI_Waitall(n, requests, MPI_STATUSES_IGNORE);

  for (int r = 0; r < size; r++)
    if (r != rank) printf("%d from %d\n", in[r], r);
  MPI_Finalize();
  return 0;
}
