// ranks: 2
// note: unsupported
#include <mpi.h>
#include <omp.h>
#include <stdio.h>

static int own = 5;
#pragma omp threadprivate(own)

static long fibonacci(int n) {
    long a, b;
    if (n < 2) return n;
#pragma omp task shared(a) untied // <- here
    a = fibonacci(n - 1);
#pragma omp task shared(b) if (n > 5)
    b = fibonacci(n - 2);
#pragma omp taskwait
    return a + b;
}

int main(int argc, char **argv) {
    int kept = 1, last = 0, a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, total = 0, order[4], next = 0;
    long sum = 0, grid = 0, tasks = 0;
    omp_lock_t lock;
    MPI_Init(&argc, &argv);
    omp_init_lock(&lock);
#pragma omp parallel firstprivate(kept) copyin(own)
    {
        kept = 99;
#pragma omp for reduction(+ : sum) lastprivate(last) schedule(static, 3)
        for (int i = 0; i < 100; i++) sum += last = i;
#pragma omp for collapse(2) reduction(+ : grid) schedule(dynamic, 2) nowait
        for (size_t i = 0; i < 5; i++)
            for (long j = 9; j > 0; j -= 2) grid += i * j;
#pragma omp for ordered schedule(guided)
        for (int i = 0; i < 4; i++) {
#pragma omp ordered
            order[next++] = i;
        }
#pragma omp sections
        {
#pragma omp section
#pragma omp atomic
            total += a + b + c + d;
#pragma omp section
#pragma omp critical(name)
            __atomic_fetch_add(&total, e + f + g + h, __ATOMIC_SEQ_CST);
        }
#pragma omp barrier
#pragma omp single copyprivate(kept)
        {
#pragma omp taskloop reduction(+ : tasks)
            for (int i = 1; i <= 10; i++) tasks += i;
            tasks += fibonacci(10);
        }
#pragma omp master
        {
            omp_set_lock(&lock);
            printf("level %d, own %d\n", omp_get_level(), own);
            omp_unset_lock(&lock);
        }
    }
    printf("%d %d %ld %ld %d %d %ld\n", kept, last, sum, grid, order[3], total, tasks);
    MPI_Finalize();
}
