// ranks: 1
// threads: 4
#include <mpi.h>
#include <omp.h>
#include <stdio.h>

static int living;

struct Counted {
    int value;
    Counted(int value) : value(value) { count(1); }
    Counted(const Counted &other) : value(other.value) { count(1); }
    ~Counted() { count(-1); }
    static void count(int step) {
#pragma omp atomic
        living += step;
    }
};

static long fibonacci(int n) {
    long a, b;
    if (n < 2) return n;
#pragma omp task shared(a) untied final(n < 4)
    a = fibonacci(n - 1);
#pragma omp task shared(b) if (n > 5)
    b = fibonacci(n - 2);
#pragma omp taskwait
    return a + b;
}

int main(int argc, char **argv) {
    int level;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
    long number = 0, many = 0, sum = 0, modified = 0;
    int x = 1, left = 0, right = 0, joined = 0, early = 0, deep = 0, last = 0, starts[15] = {0}, parts = 0, in_final = 0;
    int copied[3], bins[2] = {0};
#pragma omp parallel
#pragma omp single
    {
        number = fibonacci(15);
#pragma omp task depend(out : x)
        x = 2;
#pragma omp task depend(in : x) depend(out : left)
        left = x + 1;
#pragma omp task depend(in : x) depend(out : right)
        right = x * 10;
#pragma omp task depend(inout : x)
        x = 100;
#pragma omp task depend(in : left, right, x) depend(mutexinoutset : joined)
        joined += left + right + x;
#pragma omp taskwait depend(in : right)
        early = right;
#pragma omp taskgroup
        {
#pragma omp task depend(mutexinoutset : joined)
            {
                joined += 1000;
#pragma omp task final(1)
#pragma omp task
                deep = 7, in_final = omp_in_final();
            }
        }
        deep *= 2;
        for (int i = 0; i < 3; i++) {
            Counted counted(i + 1);
#pragma omp task firstprivate(counted) untied
            {
#pragma omp taskyield
                copied[i] = counted.value;
            }
        }
        for (int i = 0; i < 2000; i++) {
#pragma omp task
#pragma omp atomic
            many += i;
        }
        Counted fresh(0);
#pragma omp taskloop grainsize(4) firstprivate(fresh) lastprivate(last) reduction(+ : sum)
        for (int i = 3; i < 33; i += 2) starts[i / 2 - 1] = !fresh.value++, sum += last = i;
#pragma omp taskloop grainsize(1)
        for (unsigned i = 0; i < argc - 1u; i++) sum = -1;
#pragma omp taskgroup task_reduction(+ : parts, bins[0 : argc + 1])
        for (int i = 0; i < 10; i++) {
#pragma omp task in_reduction(+ : parts, bins[0 : argc + 1])
            {
                bins[i % 2] += i;
#pragma omp task in_reduction(+ : parts)
                parts++;
            }
        }
    }
#pragma omp parallel reduction(task, + : modified)
    {
#pragma omp task in_reduction(+ : modified)
        modified += 10;
        modified++;
    }
    printf("%ld, %d %d %d %d, %d %d %d, %ld, living %d\n", number, joined, early, deep, in_final, copied[0], copied[1],
           copied[2], many, living);
    for (int start : starts) printf("%d", start);
    printf(" %ld %d, %d %d %d, %ld\n", sum, last, parts, bins[0], bins[1], modified);
    MPI_Finalize();
}
