#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int colour = rank / 3, key = rank, place;
  MPI_Comm team;
  MPI_Comm_split(MPI_COMM_WORLD, colour, key, &team);
  MPI_Comm_rank(team, &place);

  int goals = rank + 1, total;
  MPI_Allreduce(&goals, &total, 1, MPI_INT,
                MPI_SUM, team);

  printf("rank %d of team %d, which scored %d\n",
         place, colour, total);
  MPI_Comm_free(&team);
  MPI_Finalize();
  return 0;
}
