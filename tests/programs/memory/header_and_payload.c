// ranks: 2
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static void share(void *data, int count, MPI_Datatype type) { MPI_Bcast(data, count, type, 0, MPI_COMM_WORLD); }

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    // Row pointers, and then the rows.
    double **rows = malloc(3 * sizeof *rows + 9 * sizeof **rows);
    for (int i = 0; i < 3; i++) rows[i] = (double *)(rows + 3) + 3 * i;
    for (int i = 0; i < 9; i++) rows[i / 3][i % 3] = rank + i;
    share(rows[1], 3, MPI_DOUBLE);
    MPI_Bcast(rows + 3, 3, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    MPI_Bcast(&rows[2][0], 3, MPI_DOUBLE, 0, MPI_COMM_WORLD);

    struct header { int count; float scale; } *message = malloc(sizeof *message + 4 * sizeof(double) + 3);
    double *payload = (double *)(message + 1);
    *message = (struct header){4, rank};
    for (int i = 0; i < 4; i++) payload[i] = rank + i / 2.0;
    MPI_Bcast(message + 1, 4, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    share(payload + 1, 2, MPI_DOUBLE);
    MPI_Bcast(message, sizeof *message + 4 * sizeof(double) + 3, MPI_CHAR, 0, MPI_COMM_WORLD);
    MPI_Datatype whole;
    MPI_Type_create_struct(3, (int[]){1, 1, 4}, (MPI_Aint[]){0, 4, 8}, (MPI_Datatype[]){MPI_INT, MPI_FLOAT, MPI_DOUBLE}, &whole);
    MPI_Type_commit(&whole);
    MPI_Bcast(message, 1, whole, 0, MPI_COMM_WORLD);
    MPI_Type_free(&whole);

    int *counted = calloc(1, 2 * sizeof(int) + 2 * sizeof(double));
    ((double *)(counted + 2))[1] = 8 + rank;
    MPI_Bcast(counted + 2, 2, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    printf("%g %g %g %g %g\n", rows[0][1], rows[2][2], message->scale, payload[3], ((double *)(counted + 2))[1]);
    MPI_Finalize();
}
