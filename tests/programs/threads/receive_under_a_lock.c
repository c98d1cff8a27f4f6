// ranks: 2
// mode: check fast
// finding: deadlock
// says: mutex
#include <mpi.h>
#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t talking = PTHREAD_MUTEX_INITIALIZER;
static int rank;

static void *answer(void *unused) {
    // While it sleeps, there is no deadlock yet.
    usleep(60000);
    pthread_mutex_lock(&talking);
    MPI_Send(&rank, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD);
    pthread_mutex_unlock(&talking);
    return NULL;
}

int main(int argc, char **argv) {
    int provided, got;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    pthread_t thread;
    pthread_mutex_lock(&talking);
    pthread_create(&thread, NULL, answer, NULL);
    MPI_Recv(&got, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // <- here
    pthread_mutex_unlock(&talking);
    pthread_join(thread, NULL);
    MPI_Finalize();
}
