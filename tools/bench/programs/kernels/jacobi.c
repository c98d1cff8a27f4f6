#include "timed.h"

volatile int order = 200;

int main(void) {
    int n = order;
    double **old = malloc(n * sizeof *old), **next = malloc(n * sizeof *next), change = 0;
    for (int i = 0; i < n; i++) {
        old[i] = calloc(n, sizeof **old), next[i] = calloc(n, sizeof **next);
        for (int j = 0; j < n; j++) old[i][j] = next[i][j] = j ? 1 : 100;
    }
    start();
    for (int step = 0; step < 1000; step++) {
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++) next[i][j] = 0.25 * (old[i - 1][j] + old[i + 1][j] + old[i][j - 1] + old[i][j + 1]);
        change = 0;
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++) {
                if (fabs(next[i][j] - old[i][j]) > change) change = fabs(next[i][j] - old[i][j]);
                old[i][j] = next[i][j];
            }
    }
    return finish(change);
}
