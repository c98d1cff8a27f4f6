#include <mpi.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

struct parcel { int id; double weight; };

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  struct parcel box = {0};
  if (rank == 0) {
    box.id = atoi(argv[1]);
    box.weight = box.id / 4.0;
  }

  int lengths[2] = {1, 1};
  MPI_Aint offsets[2] = {0, offsetof(struct parcel, weight)};
  MPI_Datatype types[2] = {MPI_INT, MPI_DOUBLE}, parcel;
  MPI_Type_create_struct(2, lengths, offsets,
                         types, &parcel);
  MPI_Type_commit(&parcel);

  MPI_Bcast(&box, 1, parcel, 0, MPI_COMM_WORLD);

  printf("parcel %d weighs %g\n", box.id, box.weight);
  MPI_Type_free(&parcel);
  MPI_Finalize();
  return 0;
}
