// ranks: 1
// finding: buffer-too-small
// says: pair
#include <mpi.h>
#include <pthread.h>

static void *share(void *unused) {
    int pair[2] = {1, 2};
    MPI_Bcast(pair, 3, MPI_INT, 0, MPI_COMM_WORLD); // <- here
    return NULL;
}

int main(int argc, char **argv) {
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
    pthread_t thread;
    pthread_create(&thread, NULL, share, NULL);
    pthread_join(thread, NULL);
    MPI_Finalize();
}
