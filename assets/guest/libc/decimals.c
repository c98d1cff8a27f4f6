// Reads the short decimals of a data file quickly. musl reads every one in 128-bit software arithmetic.
#include "lab.h"

// musl's `FILE` as far as its scanners use it: they may take the bytes from `next` up to `limit` without asking.
typedef struct {
    unsigned flags;
    const unsigned char *next;
    char others[168];
    const unsigned char *limit;
} Scanned;

enum { FLOAT, DOUBLE };

long double __real___floatscan(Scanned *from, int precision, int accepts_prefix);

static int is_digit(unsigned char byte) { return byte >= '0' && byte <= '9'; }

// Linked in place of `__floatscan`, which serves `scanf` and `strtod`. Where the digits and the power of ten are both
// exact in the type, one division rounds correctly. Anything else is left to musl.
long double __wrap___floatscan(Scanned *from, int precision, int accepts_prefix) {
    const unsigned char *at = from->next, *limit = from->limit;
    int is_negative = at != limit && *at == '-', digits = 0, has_point = 0;
    uint64_t whole = 0;
    double scale = 1;
    for (at += is_negative; at != limit && digits < 19; at++) {
        if (*at == '.' && !has_point) {
            has_point = 1;
        } else if (is_digit(*at)) {
            whole = 10 * whole + (*at - '0');
            scale *= has_point ? 10 : 1;
            digits++;
        } else {
            break;
        }
    }
    int is_complete = digits && at != limit && !is_digit(*at) && (*at | ' ') != 'e' && (*at | ' ') != 'x';
    int is_exact = precision == DOUBLE ? whole <= 1ULL << 53 : precision == FLOAT && whole <= 1 << 24 && scale <= 1e10;
    if (!is_complete || !is_exact) return __real___floatscan(from, precision, accepts_prefix);
    from->next = at;
    double value = precision == FLOAT ? (float)whole / (float)scale : whole / scale;
    return is_negative ? -value : value;
}
