/* For each pair of arguments, an operation and a count of doubles, prints the median milliseconds of one operation.
 * It stops repeating once its time is used up, because a polling MPI can take a second for one oversubscribed call. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCHES = 7 };
static const double SHORTEST_BATCH = 0.02, BUDGET = 0.5;
static int rank, size;
static double *all, *mine, *result;

static void allreduce(int count) { MPI_Allreduce(mine, result, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); }

static void barrier(int count) { MPI_Barrier(MPI_COMM_WORLD); }

static void scatter_reduce(int count) {
    MPI_Scatter(all, count, MPI_DOUBLE, mine, count, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    MPI_Reduce(mine, result, count, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
}

static void round_trip(int count) {
    if (rank == 0) MPI_Send(mine, count, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(result, count, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(mine, count, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
}

/* The slowest rank's seconds. The Allreduce also lines the ranks up for the next batch. */
static double batch(void (*operation)(int), int count, int repeats) {
    double seconds = -MPI_Wtime();
    for (int i = 0; i < repeats; i++) operation(count);
    seconds += MPI_Wtime();
    MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return seconds;
}

static int ascending(const void *left, const void *right) {
    return (*(double *)left > *(double *)right) - (*(double *)left < *(double *)right);
}

static double median_seconds(void (*operation)(int), int count) {
    double times[BATCHES] = {batch(operation, count, 1)}, spent = times[0];
    int repeats = 1, taken = 0;
    while (taken < BATCHES && spent < BUDGET) {
        double seconds = batch(operation, count, repeats);
        spent += seconds;
        times[taken] = seconds / repeats;
        if (seconds < SHORTEST_BATCH && !taken) repeats *= 2;
        else taken++;
    }
    qsort(times, taken, sizeof *times, ascending);
    return times[taken / 2];
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (int i = 1; i + 1 < argc; i += 2) {
        int count = atoi(argv[i + 1]), total = rank == 0 ? count * size : 0;
        all = malloc(total * sizeof *all + 1), mine = malloc(count * sizeof *mine + 1), result = malloc(count * sizeof *result + 1);
        for (int j = 0; j < total; j++) all[j] = j;
        for (int j = 0; j < count; j++) mine[j] = result[j] = j;
        const char *name = argv[i];
        double seconds = median_seconds(!strcmp(name, "Allreduce") ? allreduce : !strcmp(name, "Barrier") ? barrier
                                        : !strcmp(name, "Scatter+Reduce") ? scatter_reduce : round_trip, count);
        if (rank == 0) printf("%.9f\n", seconds * 1e3), fflush(stdout);
        free(all), free(mine), free(result);
    }
    MPI_Finalize();
    return 0;
}
