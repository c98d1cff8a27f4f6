// ranks: 1
// finding: limit
// finding: program-error
#include <stdlib.h>

int main(void) {
    char *block = malloc(1L << 31); // <- here
    block[0] = 1; // <- here
    return 0;
}
