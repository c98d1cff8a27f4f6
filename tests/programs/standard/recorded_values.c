// ranks: 2
// buffer: {"call":"MPI_Bcast","rank":1,"role":"recv","name":"points","type":"point","after":[[7,[0.5,-2]],[8,[0,1]]]}
// buffer: {"call":"MPI_Allreduce","rank":0,"role":"recv","after":["9007199254740994",-2],"sources":[[[0,0],[1,0]],[[0,1],[1,1]]]}
// buffer: {"call":"MPI_Send","rank":0,"role":"send","name":"odd","before":["inf","nan",2]}
// buffer: {"call":"MPI_Irecv","rank":1,"role":"recv","before":[0,0,0],"after":[2,"nan","inf"],"sources":[[[0,2]],[[0,1]],[[0,0]]]}
// prints: 8 2
// Structs, numbers that JSON cannot hold, and a datatype that runs backwards.
#include <math.h>
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>

struct point { int id; double at[2]; };

int main(int argc, char **argv) {
    int rank;
    MPI_Datatype point, backwards;
    MPI_Request request;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    struct point points[2] = {{7 * !rank, {0.5, -2}}, {8 * !rank, {0, 1}}};
    MPI_Aint offsets[2] = {offsetof(struct point, id), offsetof(struct point, at)};
    MPI_Type_create_struct(2, (int[]){1, 2}, offsets, (MPI_Datatype[]){MPI_INT, MPI_DOUBLE}, &point);
    MPI_Type_commit(&point);
    MPI_Bcast(points, 2, point, 0, MPI_COMM_WORLD);

    long large[2] = {(1L << 52) + 1, -1}, sums[2];
    MPI_Allreduce(large, sums, 2, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);

    double odd[3] = {INFINITY, NAN, 2}, reversed[3] = {0};
    MPI_Type_vector(3, 1, -1, MPI_DOUBLE, &backwards);
    MPI_Type_commit(&backwards);
    if (rank == 0) {
        MPI_Send(odd, 3, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
    } else {
        MPI_Irecv(&reversed[2], 1, backwards, 0, 0, MPI_COMM_WORLD, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        printf("%d %g\n", points[1].id, reversed[0]);
    }
    MPI_Type_free(&backwards);
    MPI_Type_free(&point);
    MPI_Finalize();
    return 0;
}
