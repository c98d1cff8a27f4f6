#include "timed.h"

volatile int order = 400;

int main(void) {
    int n = order;
    double *a = malloc(n * n * sizeof *a), *b = malloc(n * n * sizeof *b), *c = calloc(n * n, sizeof *c);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) a[i * n + j] = i + j / 7.0, b[i * n + j] = i - j;
    start();
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j];
    double trace = 0;
    for (int i = 0; i < n; i++) trace += c[i * n + i];
    return finish(trace);
}
