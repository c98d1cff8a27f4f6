// ranks: 2
#define _GNU_SOURCE
#include <errno.h>
#include <mpi.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>
#include <unistd.h>

enum { N = 4, ITEMS = 200 };

static void in_threads(int count, void *(*run)(void *)) {
    pthread_t threads[300];
    for (long i = 0; i < count; i++) pthread_create(&threads[i], NULL, run, (void *)i);
    for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
}

static struct timespec soon(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    time.tv_sec += (time.tv_nsec + 2000000) / 1000000000, time.tv_nsec = (time.tv_nsec + 2000000) % 1000000000;
    return time;
}

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_spinlock_t spin;
static pthread_barrier_t barrier;
static pthread_key_t key;
static sem_t full, empty;
static long counted, spun, written, slot, sum, own_sum, beginnings;
static atomic_int serial, destroyed, flag, readers;
static atomic_char small;
static __thread long own = 7, zeros[100];

static void begin(void) { sched_yield(), beginnings++; }
static void destroy(void *value) { destroyed += *(int *)value, free(value); }

static void *count(void *number) {
    pthread_once(&once, begin);
    int *value = malloc(sizeof *value);
    *value = (long)number + beginnings;
    pthread_setspecific(key, value);
    own += (long)number, zeros[99] += 1, errno = 100 + (long)number;
    for (int i = 0; i < 100; i++) {
        pthread_mutex_lock(&mutex);
        long seen = counted;
        sched_yield();
        counted = seen + 1;
        pthread_mutex_unlock(&mutex);
        pthread_spin_lock(&spin), spun++, pthread_spin_unlock(&spin);
        small += 3;
    }
    serial += pthread_barrier_wait(&barrier) == PTHREAD_BARRIER_SERIAL_THREAD;
    // All must be inside at once.
    pthread_rwlock_rdlock(&rwlock);
    for (readers++; readers < N;) continue;
    pthread_rwlock_unlock(&rwlock);
    pthread_rwlock_wrlock(&rwlock);
    written += pthread_getspecific(key) == value && errno == 100 + (long)number, own_sum += own + zeros[99];
    pthread_rwlock_unlock(&rwlock);
    return NULL;
}

static void *hand_on(void *number) {
    for (int i = 1; i <= ITEMS; i++) {
        if (number) sem_wait(&empty), slot = i, sem_post(&full);
        else sem_wait(&full), sum += slot, sem_post(&empty);
    }
    return NULL;
}

static void *in_reverse(void *number) {
    pthread_mutex_lock(&mutex);
    while (slot != (long)number) pthread_cond_wait(&changed, &mutex);
    sum = (sum * 3 + slot--) % 1000003;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&mutex);
    return NULL;
}

static void *spin_on_flag(void *number) {
    while (flag != N - 1 - (long)number) continue;
    flag++;
    return NULL;
}

static void *try_held(void *held) {
    struct timespec until = soon();
    printf("held %d %d %d\n", pthread_mutex_trylock(held) == EBUSY, pthread_mutex_timedlock(held, &until) == ETIMEDOUT, pthread_mutex_unlock(held) == EPERM);
    return NULL;
}

static void unlock(void *held) { puts("cleaned up"), pthread_mutex_unlock(held); }

static void *wait_for_ever(void *unused) {
    pthread_mutex_lock(&mutex);
    pthread_cleanup_push(unlock, &mutex);
    for (sem_post(&full);;) pthread_cond_wait(&changed, &mutex);
    pthread_cleanup_pop(1);
}

static void *sleep_for_ever(void *unused) {
    for (;;) sleep(100);
}

static void leave(void) {
    int large[250000];
    for (int i = 0; i < 250000; i++) large[i] = i;
    pthread_exit((void *)(long)large[42 + flag - N]);
}

static void *leave_early(void *unused) { return leave(), NULL; }
static void *post(void *unused) { return sem_post(&full), NULL; }

static mtx_t c11_mutex;
static int c11_routine(void *total) { return mtx_lock(&c11_mutex), mtx_lock(&c11_mutex), ++*(int *)total, mtx_unlock(&c11_mutex), mtx_unlock(&c11_mutex), 5; }

static void *outlive_main(void *main_thread) {
    pthread_join((pthread_t)main_thread, NULL);
    puts("after main");
    return NULL;
}

int main(int argc, char **argv) {
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    pthread_spin_init(&spin, 0), pthread_barrier_init(&barrier, NULL, N), pthread_key_create(&key, destroy);
    own = 1000, zeros[99] = 1000;
    in_threads(N, count);
    printf("%ld %ld %ld %ld %ld %d %d %d %ld\n", beginnings, counted, spun, written, own_sum, serial, destroyed, small, own);

    sem_init(&full, 0, 0), sem_init(&empty, 0, 1);
    in_threads(2, hand_on);
    printf("sum %ld\n", sum);
    slot = 39, in_threads(40, in_reverse), in_threads(N, spin_on_flag);
    printf("order %ld %d\n", sum, flag);

    pthread_t thread;
    pthread_mutex_t checked;
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind), pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_ERRORCHECK), pthread_mutex_init(&checked, &kind);
    pthread_mutex_lock(&checked);
    printf("again %d\n", pthread_mutex_lock(&checked) == EDEADLK);
    pthread_create(&thread, NULL, try_held, &checked), pthread_join(thread, NULL);
    struct timespec until = soon();
    printf("timed %d", pthread_cond_timedwait(&changed, &checked, &until) == ETIMEDOUT);
    printf(" %d\n", sem_timedwait(&full, &until) == -1 && errno == ETIMEDOUT);

    void *result;
    pthread_create(&thread, NULL, wait_for_ever, NULL), sem_wait(&full), pthread_cancel(thread), pthread_join(thread, &result);
    printf("cancelled %d", result == PTHREAD_CANCELED);
    pthread_create(&thread, NULL, sleep_for_ever, NULL), usleep(1000), pthread_cancel(thread), pthread_join(thread, &result);
    printf(" %d\n", result == PTHREAD_CANCELED);
    for (int i = 0; i < 2; i++) pthread_create(&thread, NULL, leave_early, NULL), pthread_join(thread, &result);
    printf("left with %ld\n", (long)result);

    pthread_attr_t detached;
    size_t stack;
    pthread_attr_init(&detached), pthread_attr_setdetachstate(&detached, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&detached, 1 << 16), pthread_attr_getstacksize(&detached, &stack);
    for (int i = 0; i < 1100; i++) pthread_create(&thread, &detached, post, NULL), sem_wait(&full);
    printf("stack %zu\n", stack);

    thrd_t c11;
    int total = 0, code;
    mtx_init(&c11_mutex, mtx_plain | mtx_recursive), thrd_create(&c11, c11_routine, &total), thrd_join(c11, &code);
    printf("C11 %d %d\n", total, code);

    MPI_Finalize();
    pthread_create(&thread, NULL, outlive_main, (void *)pthread_self());
    pthread_exit(NULL);
}
