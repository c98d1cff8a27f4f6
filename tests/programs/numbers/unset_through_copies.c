// ranks: 2
// finding: unset-value
// on-each-line: unset-value
// says: accumulator
// says: in_struct
// says: grown
// says: packed_from
// says: sent
// says: exposed
// says: by_value
// says: returned
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Point { double x, y, z; };

static int twice(int value) { return 2 * value; } // <- here
static double height(struct Point point) { return point.z + 1; } // <- here

static int chosen(int has_one) {
    int returned;
    if (has_one) returned = 1;
    return returned;
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    double accumulator;
    for (int i = 0; i < 5000; i++) accumulator += i; // <- here
    int first, second = first, third[2];
    third[1] = second;
    if (third[1] > 0) puts("positive"); // <- here
    int argument;
    twice(argument);
    printf("%d\n", chosen(0)); // <- here
    struct Point in_struct, copy, by_value;
    in_struct.x = by_value.x = 1;
    copy = in_struct;
    printf("%g\n", copy.x);
    printf("%g\n", sqrt(copy.y)); // <- here
    height(by_value);
    long source[4], target[4];
    memcpy(target, source, sizeof target);
    printf("%ld\n", target[3]); // <- here
    int *grown = calloc(2, sizeof *grown);
    grown = realloc(grown, 8 * sizeof *grown);
    printf("%d\n", grown[1]);
    printf("%d\n", grown[5]); // <- here
    float varying[rank + 2];
    varying[0] *= 2; // <- here
    char text[40];
    printf("%s\n", text); // <- here
    int dims[2];
    MPI_Dims_create(2, 2, dims); // <- here

    int packed_from[2], unpacked[2], position = 0;
    char parcel[16];
    packed_from[0] = 1;
    MPI_Pack(packed_from, 2, MPI_INT, parcel, sizeof parcel, &position, MPI_COMM_WORLD);
    position = 0;
    MPI_Unpack(parcel, sizeof parcel, &position, unpacked, 2, MPI_INT, MPI_COMM_WORLD);
    printf("%d\n", unpacked[0]);
    printf("%d\n", unpacked[1]); // <- here

    int sent[2], gathered[4] = {0}, message, total;
    sent[0] = rank;
    if (rank == 0) sent[1] = 5;
    MPI_Gather(sent, 2, MPI_INT, gathered, 2, MPI_INT, 0, MPI_COMM_WORLD);
    if (rank == 0) printf("%d\n", gathered[0] + gathered[1] + gathered[2]);
    if (rank == 0) printf("%d\n", gathered[3]); // <- here
    if (rank == 0) MPI_Send(&message, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
    else message = 3, MPI_Recv(&message, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) printf("%d\n", message); // <- here
    MPI_Reduce(&rank, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    printf("%d\n", total); // <- here

    int exposed[2], counter, fetched[2] = {0}, put, one = 1;
    MPI_Win window, counters;
    exposed[0] = 7;
    MPI_Win_create(exposed, sizeof exposed, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_create(&counter, sizeof counter, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &counters);
    MPI_Win_fence(0, window);
    if (rank == 0) MPI_Get(fetched, 2, MPI_INT, 1, 0, 2, MPI_INT, window);
    MPI_Win_fence(0, window);
    if (rank == 0) MPI_Put(&put, 1, MPI_INT, 1, 0, 1, MPI_INT, window);
    MPI_Win_fence(0, window);
    printf("%d\n", fetched[0]);
    printf("%d\n", fetched[1]); // <- here
    printf("%d\n", exposed[0]); // <- here
    MPI_Win_fence(0, counters);
    if (rank == 0) MPI_Accumulate(&one, 1, MPI_INT, 1, 0, 1, MPI_INT, MPI_SUM, counters); // <- here
    MPI_Win_fence(0, counters);
    MPI_Win_free(&window), MPI_Win_free(&counters);
    MPI_Finalize();
}
