// ranks: 64
// threads: 16
// cluster: {"latencyUs": 1000}
// repeatable: yes
// lab-only: times and nodes are the simulated cluster's
// Sleeps stand for work, so each time follows from the model. All are in milliseconds.
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum { N = 4 };

static pthread_barrier_t barrier;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static double start, met[N], locked[N], computed[N], received;
static int rank;

static double now(void) { return (MPI_Wtime() - start) * 1e3; }

static double compute(void) {
    double before = now();
    volatile double sum = 0;
    for (int i = 0; i < (rank ? 1000 : 300000); i++) sum += i;
    return now() - before;
}

static void *work(void *argument) {
    long number = (long)argument;
    usleep(10000 * number);
    pthread_barrier_wait(&barrier);
    met[number] = now();
    // The last thread asks first.
    usleep(1000 * (N - number));
    pthread_mutex_lock(&mutex);
    locked[number] = now();
    usleep(10000);
    pthread_mutex_unlock(&mutex);
    pthread_barrier_wait(&barrier);
    computed[number] = compute();
    return NULL;
}

static void *receive(void *unused) {
    int got;
    MPI_Recv(&got, 1, MPI_INT, (rank + 2) % 64, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    received = now();
    return NULL;
}

int main(int argc, char **argv) {
    int provided, neighbours;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    pthread_t threads[N], receiver;
    start = MPI_Wtime();
    pthread_create(&receiver, NULL, receive, NULL);
    pthread_barrier_init(&barrier, NULL, N);
    for (long i = 0; i < N; i++) pthread_create(&threads[i], NULL, work, (void *)i);
    usleep(5000);
    MPI_Send(&rank, 1, MPI_INT, (rank + 62) % 64, 0, MPI_COMM_WORLD);
    for (int i = 0; i < N; i++) pthread_join(threads[i], NULL);
    pthread_join(receiver, NULL);
    double end = now(), alone = compute();

    MPI_Comm node;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &neighbours);
    if (rank == 0) {
        for (int i = 0; i < N; i++) printf("met %.1f, locked %.1f, computed %.2f\n", met[i], locked[i], computed[i] / alone);
        printf("received %.1f, ended %.1f, %d ranks on a node\n", received, end - alone, neighbours);
    }
    MPI_Comm_free(&node);
    MPI_Finalize();
}
