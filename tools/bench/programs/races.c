// Threads that share much memory and never race. It prints each part's name, milliseconds and result. EDIT
// ThreadSanitizer does not see libgomp's barriers, so these are pthreads.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { THREADS = 4, SIDE = 256, GRID = 512, SWEEPS = 20, TURNS = 250000 };

static double *left, *right, *product, grids[2][GRID][GRID];
static long counter;
static atomic_long visits;
static pthread_barrier_t barrier;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static void *multiply(void *number) {
    for (long row = (long)number; row < SIDE; row += THREADS)
        for (int column = 0; column < SIDE; column++) {
            double sum = 0;
            for (int k = 0; k < SIDE; k++) sum += left[row * SIDE + k] * right[k * SIDE + column];
            product[row * SIDE + column] = sum;
        }
    return NULL;
}

static void *relax(void *number) {
    int first = 1 + (GRID - 2) * (long)number / THREADS, end = 1 + (GRID - 2) * ((long)number + 1) / THREADS;
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        double (*from)[GRID] = grids[sweep % 2], (*to)[GRID] = grids[1 - sweep % 2];
        for (int i = first; i < end; i++)
            for (int j = 1; j < GRID - 1; j++) to[i][j] = (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]) / 4;
        pthread_barrier_wait(&barrier);
    }
    return NULL;
}

static void *count(void *number) {
    for (int turn = 0; turn < TURNS; turn++) {
        pthread_mutex_lock(&mutex);
        counter++;
        pthread_mutex_unlock(&mutex);
    }
    return number;
}

static void *visit(void *number) {
    for (int turn = 0; turn < TURNS; turn++) visits++;
    return number;
}

static double milliseconds(void *(*work)(void *)) {
    struct timespec start, end;
    pthread_t threads[THREADS];
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (long number = 0; number < THREADS; number++) pthread_create(&threads[number], NULL, work, (void *)number);
    for (int number = 0; number < THREADS; number++) pthread_join(threads[number], NULL);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (end.tv_sec - start.tv_sec) * 1e3 + (end.tv_nsec - start.tv_nsec) / 1e6;
}

int main(void) {
    size_t bytes = SIDE * SIDE * sizeof(double);
    left = malloc(bytes), right = malloc(bytes), product = malloc(bytes);
    for (int at = 0; at < SIDE * SIDE; at++) left[at] = at % 7, right[at] = at % 5;
    for (int j = 0; j < GRID; j++) grids[0][0][j] = grids[1][0][j] = 100;
    pthread_barrier_init(&barrier, NULL, THREADS);
    double time = milliseconds(multiply);
    printf("matrix product,%g,%g\n", time, product[SIDE + 1]);
    time = milliseconds(relax);
    printf("stencil,%g,%g\n", time, grids[0][3][9]);
    time = milliseconds(count);
    printf("mutex,%g,%ld\n", time, counter);
    time = milliseconds(visit);
    printf("atomic counter,%g,%ld\n", time, (long)visits);
}
