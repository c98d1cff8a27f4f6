#include "timed.h"

int main(void) {
    long hits = 0;
    start();
    srand(42);
    for (long i = 0; i < 4000000; i++) {
        double x = (double)rand() / RAND_MAX, y = (double)rand() / RAND_MAX;
        if (x * x + y * y <= 1) hits++;
    }
    return finish(hits);
}
