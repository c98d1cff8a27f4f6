// ranks: 1
// threads: 3
// prints: all is right
// Each part shares memory between threads or tasks in a way that only looks like a race.
#include <assert.h>
#include <errno.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 90, THREADS = 3 };
int *own;
#pragma omp threadprivate(own)

static int through_frame(int value) {
    int cells[4];
    memset(cells, 0, sizeof cells);
    cells[value % 4] = value;
    return cells[value % 4];
}

static long fibonacci(int n) {
    long one, other;
    if (n < 2) return n;
#pragma omp task shared(one)
    one = fibonacci(n - 1);
#pragma omp task shared(other)
    other = fibonacci(n - 2);
#pragma omp taskwait
    return one + other;
}

static void loops(void) {
    char letters[N];
    short bins[4] = {0};
    double sum = 0, half = 0;
    long double wide = 0;
    int count = 0, highest = 0, turn = 0;
#pragma omp parallel
    {
#pragma omp for schedule(static, 1) reduction(+ : sum, bins[:4]) nowait
        for (int i = 0; i < N; i++) letters[i] = 'a', sum += i, bins[i % 4]++;
#pragma omp for schedule(static, 1) ordered
        for (int i = 0; i < N; i++) {
            int *block = malloc(sizeof *block);
            *block = through_frame(++letters[i]);
            free(block);
#pragma omp atomic
            half += 0.5;
#pragma omp atomic
            wide += 1;
#pragma omp atomic
            count++;
#pragma omp critical
            highest = i > highest ? i : highest;
#pragma omp ordered
            turn++;
        }
    }
    assert(sum == 4005 && bins[0] == 23 && half == 45 && wide == N && count == N && highest == N - 1 && turn == N);
}

static void flags(void) {
    int data = 0, flag = 0, seen = 0;
#pragma omp parallel num_threads(2) firstprivate(seen)
    if (omp_get_thread_num()) {
        data = 7;
#pragma omp flush
#pragma omp atomic write
        flag = 1;
    } else {
        while (!seen) {
#pragma omp atomic read
            seen = flag;
        }
#pragma omp flush
        assert(data == 7);
    }
}

static void own_to_each_thread(void) {
    int parts[THREADS] = {0}, total = 0;
#pragma omp parallel num_threads(2)
    {
        int cells[1] = {0};
#pragma omp sections
        {
#pragma omp section
            cells[0]++;
#pragma omp section
            cells[0]++;
#pragma omp section
            cells[0]++;
        }
        int number = omp_get_thread_num();
        parts[number] = 0;
#pragma omp sections
        {
#pragma omp section
            parts[number]++;
#pragma omp section
            parts[number]++;
#pragma omp section
            parts[number]++;
        }
    }
#pragma omp parallel num_threads(THREADS) reduction(+ : total)
    {
        own = calloc(1, sizeof *own);
#pragma omp barrier
#pragma omp single
        for (int i = 0; i < N; i++) {
#pragma omp task
            parts[omp_get_thread_num()]++;
#pragma omp task
            *own += through_frame(i);
#pragma omp task
            errno = 0;
        }
        total += *own + parts[omp_get_thread_num()];
        free(own);
    }
    assert(total == 4005 + N + 3);
}

static void tasks(void) {
    int first = 0, second = 0, third = 0, sum = 0;
#pragma omp parallel
#pragma omp single
    {
        assert(fibonacci(12) == 144);
#pragma omp task depend(out : first)
        first = 1;
#pragma omp task depend(in : first) depend(out : second)
        second = first;
#pragma omp task depend(inout : first)
        first = 5;
#pragma omp taskgroup task_reduction(+ : sum)
        for (int i = 0; i < 10; i++) {
#pragma omp task in_reduction(+ : sum)
            {
                sum++;
#pragma omp task in_reduction(+ : sum)
                sum++;
#pragma omp taskwait
                sum++;
            }
        }
#pragma omp task if (0)
        third = sum;
        third++;
    }
    assert(first == 5 && second == 1 && third == 31);
}

int main(void) {
    loops();
    flags();
    own_to_each_thread();
    tasks();
    puts("all is right");
}
