// ranks: 1
// finding: limit
// says: MiB
#include <stdio.h>

int main(void) {
    static char block[1 << 20];
    FILE *file = fopen("huge", "w");
    for (;;) fwrite(block, 1, sizeof block, file); // <- here
}
