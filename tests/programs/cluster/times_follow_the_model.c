// ranks: 4
// cluster: {"coresPerNode": 1, "latencyUs": 1000, "bandwidthGBs": 0.01}
// lab-only: its times are those of the simulated cluster
// Each time follows from docs/simulated-cluster.md: a latency of 1 ms, and 1 ms for each 10,000 bytes.
#include <mpi.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static char out[100000], in[3][100000];
static int rank;
static double start;

// All ranks go on at the next whole second.
static void begin(void) {
    long left = (++start - MPI_Wtime()) * 1e9;
    nanosleep(&(struct timespec){left / 1000000000, left % 1000000000}, NULL);
}

static void tell(int who, const char *what) {
    if (rank == who) printf("%s %.2f\n", what, (MPI_Wtime() - start) * 1e3);
}

static void send(int bytes, int to) { MPI_Send(out, bytes, MPI_CHAR, to, 0, MPI_COMM_WORLD); }

static int receive(int from) {
    MPI_Status status;
    MPI_Recv(in[0], sizeof in[0], MPI_CHAR, from, 0, MPI_COMM_WORLD, &status);
    return status.MPI_SOURCE;
}

int main(int argc, char **argv) {
    MPI_Request request;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    begin();
    if (rank == 0) for (int to = 1; to < 4; to++) send(20000, to);
    else receive(0);
    tell(0, "three sends have left");
    tell(3, "the third has arrived");

    begin();
    if (rank == 0) for (int i = 1; i < 4; i++) printf("from %d\n", receive(MPI_ANY_SOURCE));
    else usleep(3 - rank), send(20000, 0);
    tell(0, "one receiver for three");

    begin();
    if (rank == 0) send(100000, 1);
    if (rank == 1) usleep(30000), receive(0);
    tell(0, "a large send waits for its receive");

    begin();
    if (rank < 2) {
        if (rank == 0) MPI_Isend(out, 100000, MPI_CHAR, 1, 0, MPI_COMM_WORLD, &request);
        else MPI_Irecv(in[0], 100000, MPI_CHAR, 0, 0, MPI_COMM_WORLD, &request);
        usleep(8000);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    tell(1, "a transfer goes on during a sleep");

    begin();
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    usleep(5000);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    tell(1, "so does a collective");

    begin();
    if (rank == 3) usleep(50000), send(10000, 2);
    if (rank == 2) {
        for (int has_come = 0; !has_come;) MPI_Iprobe(3, 0, MPI_COMM_WORLD, &has_come, MPI_STATUS_IGNORE);
        receive(3);
    }
    tell(2, "a poll sees it arrive");

    MPI_Win window;
    MPI_Win_create(in[1], sizeof in[1], 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_lock_all(MPI_MODE_NOCHECK, window);
    begin();
    if (rank == 0) MPI_Put(out, 30000, MPI_CHAR, 1, 0, 30000, MPI_CHAR, window), MPI_Win_flush(1, window);
    if (rank == 2) MPI_Get(in[2], 40000, MPI_CHAR, 3, 0, 40000, MPI_CHAR, window), MPI_Win_flush(3, window);
    tell(0, "a put and its flush");
    tell(2, "a get");
    MPI_Win_unlock_all(window);
    MPI_Win_free(&window);

    begin();
    struct timespec before, after;
    clock_gettime(CLOCK_MONOTONIC, &before);
    sleep(3600);
    clock_gettime(CLOCK_MONOTONIC, &after);
    if (rank == 0) printf("slept %ld s\n", after.tv_sec - before.tv_sec);
    MPI_Finalize();
}
