#include <mpi.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

long total;
int result, payload, message[4], under_read_lock;
char name[24];
atomic_int is_ready;
pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;

static void *add(void *argument) {
    total += 1; // <- `total`: pthread_mutex_lock
    memset(name + 8, 'x', 4); // <- `name[8]`: pthread_mutex_lock
    pthread_rwlock_rdlock(&rwlock);
    under_read_lock++; // <- `under_read_lock`: mutex
    pthread_rwlock_unlock(&rwlock);
    return (void *)(long)*(int *)argument; // <- `index`: its own copy
}

static void *hand_over(void *unused) {
    result = 1; // <- `result`: Join the thread
    payload = 1; // <- `payload`: Join the thread
    atomic_store_explicit(&is_ready, 1, memory_order_relaxed);
    return NULL;
}

static void *receive(void *unused) {
    MPI_Recv(message, 4, MPI_INT, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE); // <- `message[0]`: mutex
    return NULL;
}

int main(int argc, char **argv) {
    int provided, values[4] = {0};
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    pthread_t threads[2];
    int index;
    for (index = 0; index < 2; index++) pthread_create(&threads[index], NULL, add, &index);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);

    pthread_create(&threads[0], NULL, hand_over, NULL);
    values[0] = result;
    while (!atomic_load_explicit(&is_ready, memory_order_acquire)) {}
    values[1] = payload;
    pthread_join(threads[0], NULL);

    for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, receive, NULL);
    for (int i = 0; i < 2; i++) MPI_Send(values, 4, MPI_INT, 0, 0, MPI_COMM_SELF);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    MPI_Finalize();
    puts("the run goes on");
}
