// ranks: 2
// finding: buffer-too-small
// says: offsetof
#include <mpi.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    struct { int id; double mass; } body = {0};
    MPI_Aint at[2];
    MPI_Datatype type;
    MPI_Get_address(&body.id, &at[0]);
    MPI_Get_address(&body.mass, &at[1]);
    MPI_Type_create_struct(2, (int[]){1, 1}, at, (MPI_Datatype[]){MPI_INT, MPI_DOUBLE}, &type);
    MPI_Type_commit(&type);
    MPI_Bcast(&body, 1, type, 0, MPI_COMM_WORLD); // <- here
    MPI_Finalize();
    return 0;
}
