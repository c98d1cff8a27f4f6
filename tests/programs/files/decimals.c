// ranks: 1
// Decimals of every length, also across the ends of the stream's buffer, have the bits that glibc gives them.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    FILE *file = tmpfile();
    unsigned long long state = 1, digest = 0, bits;
    for (int line = 0; line < 6000; line++) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        fprintf(file, line % 7 ? "%.*f\n" : "%.*e\n", (int)(state >> 20 & 31) % 21, (double)(long long)state / (1ULL << (40 + line % 24)));
    }
    rewind(file);
    double wide;
    float narrow;
    while (fscanf(file, "%lf %f", &wide, &narrow) == 2) {
        memcpy(&bits, &wide, sizeof bits);
        digest = digest * 31 + bits;
        memcpy(&bits, &narrow, sizeof narrow);
        digest = digest * 31 + bits;
    }
    printf("%llx\n", digest);
    char *texts[] = {"-0", "1.", ".5x", "-.", "1.2.3", "0x10", "1e2", " 7", "12345678901234567890", "9007199254740993"}, *end;
    for (int index = 0; index < 10; index++) {
        wide = strtod(texts[index], &end);
        printf("%.17g [%s]\n", wide, end);
    }
    if (sscanf("1.23456", "%4lf%f", &wide, &narrow) == 2) printf("%g %g\n", wide, narrow);
}
