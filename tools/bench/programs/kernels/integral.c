#include "timed.h"

int main(void) {
    int n = 2000000;
    double width = 10.0 / n, sum = 0;
    start();
    for (int i = 0; i < n; i++) sum += sin(i * width) * exp(-i * width / 4) + pow(i * width, 2);
    /* Math libraries may differ in the last bit. */
    return finish((float)(sum * width));
}
