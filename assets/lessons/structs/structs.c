#include <mpi.h>
#include <stddef.h>
#include <stdio.h>

struct star { int id; double mass; char kind; };

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  struct star sun = {0};
  if (rank == 0)
    sun = (struct star){.id = 3, .mass = 1.5, .kind = 'G'};

  int lengths[3] = {1, 1, 1};
  MPI_Aint offsets[3] = {offsetof(struct star, id),
                         offsetof(struct star, mass),
                         offsetof(struct star, kind)};
  MPI_Datatype types[3] = {MPI_INT, MPI_DOUBLE, MPI_CHAR};
  MPI_Datatype star;
  MPI_Type_create_struct(3, lengths, offsets,
                         types, &star);
  MPI_Type_commit(&star);

  MPI_Bcast(&sun, 1, star, 0, MPI_COMM_WORLD);

  printf("%d %g %c\n", sun.id, sun.mass, sun.kind);
  MPI_Type_free(&star);
  MPI_Finalize();
  return 0;
}
