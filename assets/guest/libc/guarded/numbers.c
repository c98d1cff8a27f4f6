// Guards what turns a string into a number.
#include "guarded.h"

#define REAL(result, name) GUARD(result, name, (const char *text, char **end), (text, end), (string_at(text), MAY_WRITE(end)))

REAL(float, strtof) REAL(double, strtod) REAL(long double, strtold)
GUARD(double, atof, (const char *text), (text), string_at(text))

// In "0xg" the number ends after the 0, where musl goes on to the g.
#define WHOLE(result, name)                                                        \
    result __lab_##name(const char *text, char **end, int base) {                  \
        string_at(text), MAY_WRITE(end);                                           \
        if (base < 0 || base == 1) return errno = EINVAL, 0;                       \
        result value = name(text, end, base);                                      \
        if (end && base <= 16 && *end > text && ((*end)[-1] | ' ') == 'x') --*end; \
        return value;                                                              \
    }

WHOLE(long, strtol) WHOLE(unsigned long, strtoul)
ALIAS(strtoll, strtol) ALIAS(strtoimax, strtol) ALIAS(strtoull, strtoul) ALIAS(strtoumax, strtoul)

// Too many digits give the largest `long`, and do not wrap.
long __lab_atol(const char *text) { return __lab_strtol(text, NULL, 10); }
int __lab_atoi(const char *text) { return __lab_atol(text); }
ALIAS(atoll, atol)
