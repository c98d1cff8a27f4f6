// Reads short decimals quickly, and reports ranges and NaNs as glibc does. musl reads every number in 128-bit software
// arithmetic.
#include "lab.h"
#include <float.h>
#include <math.h>

// musl's `FILE` as far as its scanners use it: they may take the bytes from `next` up to `limit` without asking.
typedef struct {
    unsigned flags;
    const unsigned char *next;
    char others[168];
    const unsigned char *limit;
} Scanned;

// The `limit` of a string, which can be read again.
#define ENDLESS ((const unsigned char *)-1)

enum Precision { FLOAT, DOUBLE, LONG_DOUBLE };
// No more always fit 64 bits.
enum { MOST_DIGITS = 19 };

long double __real___floatscan(Scanned *from, enum Precision precision, int accepts_prefix);

// Where the digits and the power of ten are both exact in the type, one division rounds correctly.
static int read_short(Scanned *from, enum Precision precision, double *value) {
    const unsigned char *at = from->next;
    int is_negative = *at == '-', digits = 0, has_point = 0;
    uint64_t whole = 0;
    double scale = 1;
    for (at += is_negative; is_digit(*at) || (*at == '.' && !has_point); at++) {
        if (*at == '.') {
            has_point = 1;
            continue;
        }
        if (++digits > MOST_DIGITS) return 0;
        whole = 10 * whole + (*at - '0');
        scale *= has_point ? 10 : 1;
    }
    int is_exact = precision == DOUBLE ? whole <= 1ULL << 53 : precision == FLOAT && whole <= 1 << 24 && scale <= 1e10;
    if (!digits || !is_exact || (*at | ' ') == 'e' || (*at | ' ') == 'x') return 0;
    from->next = at;
    *value = precision == FLOAT ? (float)whole / (float)scale : whole / scale;
    *value = is_negative ? -*value : *value;
    return 1;
}

// Linked in place of `__floatscan`, which serves `strtod` and its kin.
long double __wrap___floatscan(Scanned *from, enum Precision precision, int accepts_prefix) {
    if (from->limit != ENDLESS) return __real___floatscan(from, precision, accepts_prefix);
    double quick;
    if (read_short(from, precision, &quick)) return quick;

    const char *text = (const char *)from->next;
    int earlier = errno;
    long double value = __real___floatscan(from, precision, accepts_prefix);
    if (errno == EINVAL) errno = earlier;
    if (isnan(value)) return text[strspn(text, SPACES)] == '-' ? -value : value;
    if (precision == LONG_DOUBLE || isinf(value)) return value;

    double size = fabs(precision == FLOAT ? (float)value : (double)value);
    if (isinf(size)) errno = ERANGE;
    if (size && size < (precision == FLOAT ? FLT_MIN : DBL_MIN)) {
        // A subnormal number is out of range unless it is exact.
        errno = strtold(text, NULL) == value ? earlier : ERANGE;
    }
    return value;
}
