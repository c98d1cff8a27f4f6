#include "timed.h"

enum { SIDE = 600, MOST = 255 };
static int image[SIDE][SIDE];

int main(void) {
    start();
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            double real = -2 + 3.0 * column / SIDE, imaginary = -1.5 + 3.0 * row / SIDE, x = 0, y = 0;
            int count = 0;
            for (; count < MOST && x * x + y * y < 4; count++) {
                double next = x * x - y * y + real;
                y = 2 * x * y + imaginary;
                x = next;
            }
            image[row][column] = count;
        }
    long total = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) total += image[row][column];
    return finish(total);
}
