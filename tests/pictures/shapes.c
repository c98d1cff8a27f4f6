// ranks: 4
#include <mpi.h>
#include <stddef.h>
#include <stdlib.h>

struct star { char kind; int id; double mass, place[3]; };

static void pass_on(double *row, int rank) {
  if (rank == 0) MPI_Ssend(&row[2], 3, MPI_DOUBLE, 1, 3, MPI_COMM_WORLD);
  if (rank == 1) MPI_Recv(row, 3, MPI_DOUBLE, 0, 3, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  int g[6][6] = {[4] = {1500, 2500, -250, 1499}}, part[2][6], counts[4] = {12, 12, 6, 6}, starts[4] = {0, 12, 24, 30};
  MPI_Scatterv(g, counts, starts, MPI_INT, part, counts[rank], MPI_INT, 0, MPI_COMM_WORLD);

  double cube[2][3][4] = {[1][2] = {37.5, 1.0 / 3, 0, -0.25}}, table[size][size];
  MPI_Gather(cube[1][2], 4, MPI_DOUBLE, table, 4, MPI_DOUBLE, 0, MPI_COMM_WORLD);

  double *block = calloc(8, sizeof(double));
  pass_on(block, rank);
  free(block);

  struct star stars[2] = {{'g', 7, 1.5, {1, 2, 3}}, {'m', 8, 0.5, {4, 5, 6}}};
  MPI_Datatype members, light, kinds[2] = {MPI_CHAR, MPI_DOUBLE};
  MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, offsetof(struct star, mass)}, kinds, &members);
  MPI_Type_create_resized(members, 0, sizeof(struct star), &light);
  MPI_Type_commit(&light);
  MPI_Bcast(stars, 2, light, 0, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &stars[1].place[1], 2, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  MPI_Type_free(&members);
  MPI_Type_free(&light);
  MPI_Finalize();
  return 0;
}
