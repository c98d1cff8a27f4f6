#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 100 };
struct { int id; double mass; } bodies[3][4];
int first[N], second[N], counter;

static int helper(int value) {
    static int kept;
    kept = value; // <- `kept`: threadprivate(kept)
    return kept;
}

static void sharing(void) {
    double sum = 0, scratch[2];
    int column, *bins = calloc(4, sizeof *bins);
    char text[16];
#pragma omp parallel for
    for (int i = 0; i < N; i++) sum += i; // <- `sum`: reduction(+:sum)
#pragma omp parallel for
    for (int i = 0; i < N; i++)
        for (column = 0; column < 2; column++) // <- `column`: private(column)
            first[i] += column;
#pragma omp parallel for
    for (int i = 0; i < N; i++) second[i] = helper(i);
#pragma omp parallel for
    for (int i = 0; i < N; i++) bins[2]++; // <- `bins[2]`: omp atomic
#pragma omp parallel for
    for (int i = 0; i < N; i++) scratch[1] = i; // <- `scratch[1]`: scratch space
#pragma omp parallel for
    for (int i = 0; i < N - 1; i++) first[i] += first[i + 1]; // <- `first[: second array
#pragma omp parallel for
    for (int i = 0; i < N; i++) bodies[1][2].mass += i; // <- `bodies[1][2].mass`: omp atomic
#pragma omp parallel
    sprintf(text, "%d", 7); // <- `text[0]`: scratch space
    free(bins);
}

static void waiting(void) {
    int start = 0, seen;
#pragma omp parallel
    {
#pragma omp for nowait
        for (int i = 0; i < N; i++) first[i] = i; // <- `first[: `nowait` between
#pragma omp for
        for (int i = 0; i < N; i++) second[i] = first[N - 1 - i];
#pragma omp master
        start = 1; // <- `start`: neither `master`
        second[omp_get_thread_num()] = start;
    }
#pragma omp parallel num_threads(2)
    {
#pragma omp for nowait
        for (int i = 0; i < 2; i++) first[i] = i; // <- `first[: `nowait` between
#pragma omp single
        seen = first[0] + first[1];
    }
#pragma omp parallel
    {
#pragma omp critical
        counter++; // <- `counter`: same one
        second[omp_get_thread_num()] = counter;
    }
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num()) {
#pragma omp atomic
        bodies[0][0].mass += 1; // <- `bodies[0][0].mass`: every access
    } else {
        seen = bodies[0][0].mass;
    }
}

static void sections_and_tasks(void) {
    int shared = 0, made = 0, late = 0, other = 0;
    // The first thread gets the first two sections.
#pragma omp parallel sections num_threads(2)
    {
#pragma omp section
        shared = 1; // <- `shared`: sections run
#pragma omp section
        shared = 2;
#pragma omp section
        other = 1;
#pragma omp section
        counter = 1;
    }
#pragma omp parallel num_threads(2)
#pragma omp single
    {
#pragma omp task
        made = 1; // <- `made`: depend(out: made)
#pragma omp task
        other = made;
#pragma omp task
        late = 1; // <- `late`: taskwait
        shared = late;
    }
}

int main(void) {
    sharing();
    waiting();
    sections_and_tasks();
    puts("the run goes on");
}
