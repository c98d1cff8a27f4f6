// ranks: 1
// finding: lifecycle
// says: MPI_THREAD_SERIALIZED
#include <mpi.h>
#include <pthread.h>

static void *meet(void *unused) {
    MPI_Barrier(MPI_COMM_SELF); // <- here
    return NULL;
}

int main(int argc, char **argv) {
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
    pthread_t thread;
    pthread_create(&thread, NULL, meet, NULL);
    meet(NULL);
    pthread_join(thread, NULL);
    MPI_Finalize();
}
