// What `printf` makes of random conversions, also of those that the standard does not define.
#include "dice.h"
#include <errno.h>

int main(int argc, char **argv) {
    static const char *const WIDTHS[] = {"", "", "1", "7", "24", "*"}, *const PRECISIONS[] = {"", "", ".", ".0", ".1", ".3", ".17", ".40", ".*"};
    static const char *const INTEGERS[] = {"d", "i", "u", "x", "X", "o", "hd", "hhu", "c"};
    static const char *const LONGS[] = {"ld", "lld", "lu", "zu", "zd", "jx", "Ld", "qd", "lo", "p"};
    static const char *const REALS[] = {"f", "f", "lf", "e", "E", "g", "g", "G", "F", "a", "lg"};
    static const char *const OTHERS[] = {"s", "s", "s", "%", "m"}, *const WORDS[] = {"", "rank", "collective", NULL};
    static const char *const UNKNOWN[] = {"100%\n", "50% ready", "%!", "5 %, 6 %.", "%y %5ly %0- +#7.2k", "100%", "% "};
    char text[2048];
    for (int cases = start(argv); cases--;) {
        char format[32] = "[%";
        add_digits(format, below(3), "-+ #0'");
        strcat(format, PICK(WIDTHS));
        strcat(format, PICK(PRECISIONS));
        int sort = below(4), first = below(30) - 10, second = below(12) - 2, length;
        strcat(format, sort == 0 ? PICK(INTEGERS) : sort == 1 ? PICK(LONGS) : sort == 2 ? PICK(REALS) : PICK(OTHERS));
        strcat(format, "]");
        if (strchr(format, '#') && strchr(format, 'm')) continue;
        int stars = !!strchr(format, '*') + (strchr(format, '*') != strrchr(format, '*'));
        long whole = strchr(format, 'c') ? 'a' + below(26) : some_integer();
        double real = some_real();
        const char *word = PICK(WORDS);
#define PRINT(...) snprintf(text, sizeof text, format, __VA_ARGS__)
#define WITH(value) stars == 2 ? PRINT(first, second, value) : stars ? PRINT(first, value) : PRINT(value)
        errno = ENOENT;
        length = sort == 0 ? WITH((int)whole) : sort == 1 ? WITH(whole) : sort == 2 ? WITH(real) : WITH(word);
        printf("%s %s %d\n", format, text, length);
    }
    for (size_t index = 0; index < sizeof UNKNOWN / sizeof *UNKNOWN; index++) {
        char format[1024];
        // Also at the end of a long format.
        for (int padding = 0; padding < 1000; padding += 900) {
            sprintf(format, "%*s%s", padding, "", UNKNOWN[index]);
            snprintf(text, sizeof text, format, 0);
            print_quoted(text + padding), puts("");
        }
    }
}
