// ranks: 2
// finding: deadlock
// says: forks
#include <mpi.h>
#include <pthread.h>

static pthread_mutex_t forks[2] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
static pthread_barrier_t seated;

static void *eat(void *seat) {
    pthread_mutex_lock(&forks[(long)seat]);
    pthread_barrier_wait(&seated);
    pthread_mutex_lock(&forks[1 - (long)seat]); // <- here
    return NULL;
}

int main(int argc, char **argv) {
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    pthread_t threads[2];
    pthread_barrier_init(&seated, NULL, 2);
    for (long i = 0; i < 2; i++) pthread_create(&threads[i], NULL, eat, (void *)i);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    MPI_Finalize();
}
