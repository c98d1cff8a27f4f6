// What `scanf` and `strto*` take from random text, store and report.
#include "dice.h"
#include <errno.h>
#include <math.h>

static void convert(const char *text) {
    static const int BASES[] = {0, 2, 8, 10, 10, 16, 36};
    int base = PICK(BASES);
    char *end;
#define SHOW(format, type, call) { errno = 0; type value = call; int error = errno; printf(format " %d %d, ", value, (int)(end - text), error); }
    SHOW("%a", double, strtod(text, &end))
    SHOW("%a", float, strtof(text, &end))
    SHOW("%ld", long, strtol(text, &end, base))
    SHOW("%llu", unsigned long long, strtoull(text, &end, base))
    printf("%d %ld %.17g\n", atoi(text), atol(text), atof(text));
}

static void scan(const char *text, int from_file) {
    static const char *const TYPES[] = {"d", "d", "i", "u", "x", "o", "hd", "hhu", "ld", "lld", "Ld", "zu", "li", "f", "f", "lf", "lf", "lf",
                                        "le", "g", "s", "c", "[0-9]", "[^ ,]", "[]+-.e]", "n", "p"};
    static const char *const WIDTHS[] = {"", "", "", "", "", "1", "2", "3", "5", "20"}, *const BETWEEN[] = {"", "", " ", " ", ",", " ,", "%%", "%*c", "%*d"};
    char format[64] = "";
    union { uint64_t bits; char text[256]; } values[3] = {0};
    for (int index = 0; index < 3; index++) {
        strcat(format, "%");
        strcat(format, PICK(WIDTHS));
        strcat(format, PICK(TYPES));
        strcat(format, PICK(BETWEEN));
    }
    print_quoted(format);
    if (from_file) {
        FILE *file = fmemopen((char *)text, strlen(text), "r");
        int stored = fscanf(file, format, values, values + 1, values + 2), has_ended = feof(file) != 0;
        printf("%d, ended %d, next %d:", stored, has_ended, fgetc(file));
        fclose(file);
    } else {
        printf("%d:", sscanf(text, format, values, values + 1, values + 2));
    }
    for (int index = 0; index < 3; index++) printf(" %lx+%zu", values[index].bits, strlen(values[index].text));
    putchar('\n');
}

int main(int argc, char **argv) {
    for (int cases = start(argv); cases--;) {
        char text[256] = "";
        for (int count = 1 + below(3); count--;) add_number(text);
        print_quoted(text), convert(text);
        print_quoted(text), scan(text, *text && cases % 2);
    }
    for (int number = -1; number < 135; number++) puts(strerror(number));
}
