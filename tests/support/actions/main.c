/* One program for many tests, so that it is compiled once. Its first argument says what it does. It is C++ too. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __cplusplus
#include <iostream>
#include <stdexcept>
#include <vector>
#endif

#define DOES(action) (!strcmp(argv[1], action))

static int fresh[1000];

int main(int argc, char **argv) {
    int rank, size, sum = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
#ifdef __cplusplus
    try {
        std::vector<int>(1).at(1);
    } catch (const std::out_of_range &) {
        std::cout << "rank " << rank << std::endl;
    }
#else
    printf("rank %d\n", rank);
#endif
    int *heap = (int *)calloc(1000, sizeof *heap), next = (rank + 1) % size, previous = (rank + size - 1) % size;
    for (int i = 0; i < 1000; i++) sum += fresh[i]++ + heap[i]++;
    MPI_Barrier(MPI_COMM_WORLD);

    if (DOES("spin")) for (volatile int on = rank == 0; on;) {}
    if (DOES("sleep")) sleep(1000);
    if (DOES("chatter")) for (;;) MPI_Sendrecv_replace(&sum, 1, MPI_INT, next, 0, previous, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (DOES("flood")) for (;;) printf("%9999d\n", rank);
    if (DOES("divide")) sum = size / sum;
    if (DOES("abort") && rank == 1) abort();
    if (DOES("hang")) MPI_Recv(&sum, 1, MPI_INT, next, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (DOES("hoard")) for (char *block = (char *)calloc(60000, 1);;) MPI_Send(block, 60000, MPI_CHAR, rank, 0, MPI_COMM_WORLD);
    if (DOES("large")) {
        int count = 5000001, *data = (int *)malloc(count * sizeof *data);
        for (int i = 0; i < count; i += 1000) data[i] = i + rank;
        MPI_Sendrecv_replace(data, count, MPI_INT, next, 0, previous, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        for (int i = 0; i < count; i += 1000) sum += data[i] != i + previous;
    }
    if (DOES("stream")) {
        for (int i = 0; i < 100000; i++) {
            int got = i;
            if (rank == 0) MPI_Send(&i, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
            if (rank == 1) MPI_Recv(&got, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            sum += got != i;
        }
    }
    if (DOES("timers")) {
        /* Each rank starts its timer before any has finished what follows. */
        double times[2] = {MPI_Wtime()};
        for (volatile int i = 0; i < 30000000; i = i + 1) {}
        times[1] = -MPI_Wtime();
        MPI_Allreduce(MPI_IN_PLACE, times, 2, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
        sum += times[0] > -times[1];
    }
    if (DOES("nap")) {
        /* Rank 2 wakes while its neighbours keep each other busy. */
        if (rank == 2) usleep(20000), fclose(fopen("awake", "w"));
        for (int awake = rank > 1; !awake;) {
            if (rank == 0) awake = !access("awake", F_OK), MPI_Send(&awake, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
            if (rank == 1) MPI_Recv(&awake, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
    }
    sum += rank;
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    printf("sum %d\n", sum);
    MPI_Finalize();
}
