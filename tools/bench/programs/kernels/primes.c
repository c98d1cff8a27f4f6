#include "timed.h"

int main(void) {
    int found = 0;
    start();
    for (int n = 2; n < 600000; n++) {
        int is_prime = 1;
        for (int divisor = 2; divisor * divisor <= n && is_prime; divisor++)
            if (n % divisor == 0) is_prime = 0;
        found += is_prime;
    }
    return finish(found);
}
