// ranks: 64
// cluster: {"coresPerNode": 1, "latencyUs": 100, "bandwidthGBs": 1}
// lab-only: it prints simulated times
// repeatable: yes
// prints: wrong 0 on node63
// With a latency of 0.1 ms, and 1.024 ms for the long buffer, docs/cluster-collectives.md gives:
// between: short_allreduce 0.599 0.602
// between: long_allreduce 3.21 3.22
// between: long_bcast 3.21 3.22
// between: dup 0.599 0.602
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONG = 128000 };

#define TIME(name, call) \
    do { \
        MPI_Barrier(MPI_COMM_WORLD); \
        double start = MPI_Wtime(), longest; \
        call; \
        double ms = 1e3 * (MPI_Wtime() - start); \
        MPI_Allreduce(&ms, &longest, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD); \
        if (rank == 0) printf(name " %.4f\n", longest); \
    } while (0)

int main(int argc, char **argv) {
    int rank, size, length;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    double *data = calloc(LONG, sizeof *data), one = 1, sum = 0;
    MPI_Comm copy;
    data[LONG - 1] = rank;
    TIME("dup", MPI_Comm_dup(MPI_COMM_WORLD, &copy));
    TIME("short_allreduce", MPI_Allreduce(&one, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD));
    TIME("long_allreduce", MPI_Allreduce(MPI_IN_PLACE, data, LONG, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD));
    data[7] = rank;
    TIME("long_bcast", MPI_Bcast(data, LONG, MPI_DOUBLE, 5, MPI_COMM_WORLD));
    char host[64], processor[MPI_MAX_PROCESSOR_NAME];
    gethostname(host, sizeof host);
    MPI_Get_processor_name(processor, &length);
    int wrong = (sum != 64) + (data[LONG - 1] != 2016) + (data[7] != 5) + (strcmp(host, processor) != 0);
    if (rank == size - 1) printf("wrong %d on %s\n", wrong, host);
    MPI_Comm_free(&copy);
    free(data);
    MPI_Finalize();
}
