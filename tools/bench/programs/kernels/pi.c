#include "timed.h"

volatile int rectangles = 40000000, ranks = 1;

int main(void) {
    int n = rectangles, size = ranks;
    double width = 1.0 / n, sum = 0;
    start();
    for (int i = 0; i < n; i += size) {
        double x = width * (i + 0.5);
        sum += 4 / (1 + x * x);
    }
    return finish(sum * width);
}
