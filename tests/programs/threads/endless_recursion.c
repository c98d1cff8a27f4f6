// ranks: 1
// mode: check fast
// finding: program-error
// says: thread
#include <mpi.h>
#include <pthread.h>

static long descend(volatile char *above) { volatile char row[4096]; row[0] = *above; return descend(row) + row[0]; } // <- here

static void *start(void *first) { return (void *)descend(first); }

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    pthread_t thread;
    pthread_create(&thread, NULL, start, argv[0]);
    pthread_join(thread, NULL);
    MPI_Finalize();
}
