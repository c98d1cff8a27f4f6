// ranks: 1
// flags: -fwrapv
// no-note: overflow
// prints: 605032704
#include <stdio.h>

int main(void) {
    int side = 70000;
    printf("%d\n", side * side);
}
