// Seeded choices for the programs here, which take a seed and a number of cases. Each choice is a statement of its own,
// because compilers order the operands of an expression differently.
#pragma once
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PICK(list) list[below(sizeof list / sizeof *list)]

static uint64_t state;

static uint64_t bits(void) {
    uint64_t mixed = state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
}

static int below(int count) { return bits() % count; }

static int start(char **argv) {
    state = strtoull(argv[1], NULL, 10);
    return atoi(argv[2]);
}

static long some_integer(void) {
    int shift = below(64);
    return (long)bits() >> shift;
}

// None is like 999999.5, for which glibc's `%#g` prints "1.e+06", against the standard.
static double some_real(void) {
    static const double SPECIAL[] = {0.0, -0.0, 0.5, 2.5, 0.125, 1e15, 99.5e-3, 1e-5, 5e-324, 2e-310, 1 / 0.0, -1 / 0.0};
    int sort = below(4), scale = 1 + below(1000);
    uint64_t raw = bits();
    double any;
    memcpy(&any, &raw, sizeof any);
    return sort == 0 ? PICK(SPECIAL) : sort == 1 ? any : (double)(some_integer() % 10000000) / scale;
}

static void add_digits(char *text, int count, const char *alphabet) {
    for (text += strlen(text); count--; *++text = '\0') *text = alphabet[below(strlen(alphabet))];
}

// Adds a number, or something that starts like one.
static void add_number(char *text) {
    static const char *const SIGNS[] = {"", "", "", "-", "+", " ", "\n-"};
    static const char *const ODD[] = {"inf", "INFINITY", "infin", "nan", "NaN", "na", "0x", "0X.", "1e", "1e+", ".", "e5", "abc", "%",
                                      "1e400", "1e-400", "4e-320", "1e39", "1e-42", "2147483648", "4294967296", "32768",
                                      "9223372036854775808", "18446744073709551616", "(nil)", "0x1p-1074", "0x1p1024", "true"};
    static const char *const ENDS[] = {"", " ", " ", " ", "\n", ",", "x", "f", ".", "e", "-", "p"};
    strcat(text, PICK(SIGNS));
    int sort = below(10), is_hex = sort == 1;
    if (sort == 0) {
        strcat(text, PICK(ODD));
    } else {
        const char *alphabet = is_hex ? "0123456789abcdefAF" : sort == 2 ? "09" : "0123456789";
        strcat(text, is_hex ? "0x" : "");
        if (sort == 3) add_digits(text, below(22), "0");
        add_digits(text, below(below(3) ? 6 : 24), alphabet);
        if (below(2)) strcat(text, "."), add_digits(text, below(below(3) ? 6 : 24), alphabet);
        if (!below(4)) strcat(text, is_hex ? "p" : below(2) ? "e" : "E-"), add_digits(text, 1 + below(3), "0123");
    }
    strcat(text, PICK(ENDS));
}

static void print_quoted(const char *text) {
    for (putchar('"'); *text; text++) *text == '\n' ? printf("\\n") : putchar(*text);
    printf("\" ");
}
