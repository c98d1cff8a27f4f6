// Prints the milliseconds of one of each: a start with its join, a barrier of 8 threads, and a turn handed on by a
// condition variable. Edit EDIT.
#include <pthread.h>
#include <stdio.h>
#include <time.h>

enum { TEAM = 8, STARTS = 2000, TURNS = 10000 };

static pthread_barrier_t barrier;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static long turn;

static void *nothing(void *unused) { return NULL; }

static void *meet(void *unused) {
    for (int i = 0; i < TURNS; i++) pthread_barrier_wait(&barrier);
    return NULL;
}

static void *alternate(void *own) {
    pthread_mutex_lock(&mutex);
    for (int i = 0; i < TURNS / 2; i++) {
        while (turn != (long)own) pthread_cond_wait(&changed, &mutex);
        turn = !turn;
        pthread_cond_signal(&changed);
    }
    pthread_mutex_unlock(&mutex);
    return NULL;
}

static double time_of(int rounds, int count, void *(*run)(void *)) {
    struct timespec start, end;
    pthread_t threads[TEAM];
    clock_gettime(CLOCK_MONOTONIC, &start);
    while (rounds--) {
        for (long i = 0; i < count; i++) pthread_create(&threads[i], NULL, run, (void *)i);
        for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (end.tv_sec - start.tv_sec) * 1e3 + (end.tv_nsec - start.tv_nsec) / 1e6;
}

int main(void) {
    pthread_barrier_init(&barrier, NULL, TEAM);
    printf("%g ", time_of(STARTS, 1, nothing) / STARTS);
    printf("%g ", time_of(1, TEAM, meet) / TURNS);
    printf("%g\n", time_of(1, 2, alternate) / TURNS);
}
