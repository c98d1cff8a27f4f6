// ranks: 3
// Each thread has a communicator and a tag of its own, and the ranks start their threads in different orders.
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>

enum { N = 3 };

static int rank, size, results[N], mains;
static MPI_Comm comms[N];

static void add(void *in, void *inout, int *count, MPI_Datatype *type) { *(int *)inout += *(int *)in; }

static void *work(void *argument) {
    int number = (long)argument, own = 10 * number + rank, got, sum, is_main, is_done = 0;
    MPI_Is_thread_main(&is_main);
    __atomic_fetch_add(&mains, is_main, __ATOMIC_RELAXED);
    MPI_Op op;
    MPI_Op_create(add, 1, &op);
    MPI_Request request;
    for (int turn = 0; turn < 5; turn++) {
        MPI_Allreduce(&own, &sum, 1, MPI_INT, op, comms[number]);
        MPI_Irecv(&got, 1, MPI_INT, (rank + 1) % size, number, MPI_COMM_WORLD, &request);
        MPI_Ssend(&own, 1, MPI_INT, (rank + size - 1) % size, number, MPI_COMM_WORLD);
        do MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
        while (!is_done);
        results[number] += 100 * sum + got;
    }
    MPI_Op_free(&op);
    return NULL;
}

static _Atomic int has_arrived;

static void *listen_to_self(void *into) {
    MPI_Recv(into, 1, MPI_INT, rank, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(into, 1, MPI_INT, (rank + 1) % size, 8, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    has_arrived = 1;
    return NULL;
}

int main(int argc, char **argv) {
    int provided, level, got;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    MPI_Query_thread(&level), MPI_Is_thread_main(&mains);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank), MPI_Comm_size(MPI_COMM_WORLD, &size);
    pthread_t threads[N];
    for (int i = 0; i < N; i++) MPI_Comm_dup(MPI_COMM_WORLD, &comms[i]);
    for (long i = 0; i < N; i++) pthread_create(&threads[i], NULL, work, (void *)((i + rank) % N));
    for (int i = 0; i < N; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < N; i++) MPI_Comm_free(&comms[i]);

    // Without a buffer these sends would wait for a thread that has yet to run, which is no deadlock.
    pthread_create(&threads[0], NULL, listen_to_self, &got);
    MPI_Send(&rank, 1, MPI_INT, rank, 7, MPI_COMM_WORLD);
    MPI_Send(&rank, 1, MPI_INT, (rank + size - 1) % size, 8, MPI_COMM_WORLD);
    while (!has_arrived) continue;
    pthread_join(threads[0], NULL);
    printf("%d %d: %d %d %d, %d\n", level == MPI_THREAD_MULTIPLE, mains, results[0], results[1], results[2], got);
    MPI_Finalize();
}
