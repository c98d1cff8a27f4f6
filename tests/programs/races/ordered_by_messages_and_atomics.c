// ranks: 2
// prints: all is right
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>

struct Triple { long first, second, third; };

int rank, by_message, by_flag, by_fence, by_triple, by_semaphore, by_spin, by_once, by_barrier[2];
atomic_int flag, fenced, visits;
_Atomic struct Triple triple;
int spin;
_Thread_local int own;
sem_t semaphore;
pthread_once_t once = PTHREAD_ONCE_INIT;
pthread_barrier_t barrier;

static void initialise(void) { by_once = 1; }

static void in_both(int number) {
    pthread_once(&once, initialise);
    for (int turn = 0; turn < 3; turn++) {
        own += by_once;
        atomic_fetch_add_explicit(&visits, 1, memory_order_relaxed);
        while (__sync_lock_test_and_set(&spin, 1)) {}
        by_spin++;
        __sync_lock_release(&spin);
        by_barrier[number] = turn;
        pthread_barrier_wait(&barrier);
        assert(by_barrier[1 - number] == turn);
        pthread_barrier_wait(&barrier);
    }
}

static void *give(void *unused) {
    by_flag = 1;
    atomic_store_explicit(&flag, 1, memory_order_release);
    by_triple = 1;
    triple = (struct Triple){1, 2, 3};
    by_semaphore = 1;
    sem_post(&semaphore);
    by_message = 1;
    if (rank == 0) MPI_Send(&by_message, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
    by_fence = 1;
    atomic_thread_fence(memory_order_release);
    atomic_store_explicit(&fenced, 1, memory_order_relaxed);
    in_both(1);
    return NULL;
}

static void take(void) {
    while (!atomic_load_explicit(&flag, memory_order_acquire)) {}
    by_flag++;
    while (!atomic_load(&triple).third) {}
    by_triple++;
    sem_wait(&semaphore);
    by_semaphore++;
    int token;
    MPI_Recv(&token, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 0) assert(by_message == token);
    else MPI_Send(&token, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    while (!atomic_load_explicit(&fenced, memory_order_relaxed)) {}
    atomic_thread_fence(memory_order_acquire);
    by_fence++;
    in_both(0);
}

// It ends unseen, and the next thread gets its stack.
static void *use_stack(void *unused) {
    volatile int cells[8];
    sem_post(&semaphore);
    for (int index = 0; index < 8; index++) cells[index] = own;
    return NULL;
}

int main(int argc, char **argv) {
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    sem_init(&semaphore, 0, 0);
    pthread_barrier_init(&barrier, NULL, 2);
    pthread_t thread;
    pthread_create(&thread, NULL, give, NULL);
    take();
    pthread_join(thread, NULL);
    assert(by_flag + by_triple + by_semaphore + by_fence == 8 && by_spin == 6 && visits == 6 && own == 3);
    for (int turn = 0; turn < 3; turn++) {
        pthread_create(&thread, NULL, use_stack, NULL);
        pthread_detach(thread);
        sem_wait(&semaphore);
    }
    MPI_Finalize();
    puts("all is right");
}
