// ranks: 4
#include <mpi.h>
#include <stddef.h>

struct particle { char kind; double position[3]; int charge; };

int main(int argc, char **argv) {
  int rank, matrix[3][4], column[3], lengths[3] = {1, 3, 1};
  struct particle particles[2] = {{'e', {0.5, 1, 2}, -1}, {'p', {3, 4, 5}, 1}};
  MPI_Aint offsets[3] = {0, offsetof(struct particle, position), offsetof(struct particle, charge)};
  MPI_Datatype strided, one_column, particle_type, fields[3] = {MPI_CHAR, MPI_DOUBLE, MPI_INT};
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  for (int i = 0; i < 12; i++) matrix[i / 4][i % 4] = i / 4 * 10 + i % 4;
  MPI_Type_vector(3, 1, 4, MPI_INT, &strided);
  MPI_Type_create_resized(strided, 0, sizeof(int), &one_column);
  MPI_Type_commit(&one_column);
  MPI_Scatter(matrix, 1, one_column, column, 3, MPI_INT, 0, MPI_COMM_WORLD);

  MPI_Type_create_struct(3, lengths, offsets, fields, &particle_type);
  MPI_Type_commit(&particle_type);
  MPI_Bcast(particles, 2, particle_type, 0, MPI_COMM_WORLD);

  MPI_Type_free(&strided);
  MPI_Type_free(&one_column);
  MPI_Type_free(&particle_type);
  MPI_Finalize();
  return 0;
}
