#include "timed.h"

enum { MANY = 300000, FEW = 10000 };

static int ascending(const void *left, const void *right) { return *(const int *)left - *(const int *)right; }

int main(void) {
    int *many = malloc(MANY * sizeof *many), few[FEW];
    for (int i = 0; i < MANY; i++) many[i] = few[i % FEW] = rand() % 1000000;
    start();
    qsort(many, MANY, sizeof *many, ascending);
    for (int i = 1; i < FEW; i++) {
        int value = few[i], j = i;
        for (; j > 0 && few[j - 1] > value; j--) few[j] = few[j - 1];
        few[j] = value;
    }
    return finish(many[MANY / 3] + few[FEW / 3]);
}
