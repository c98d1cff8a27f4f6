// musl's printf stops at a conversion that it does not know, where glibc does its best.
// `tools/guest_libraries.sh` makes it use the format that this returns, and gives room for twice the length.
#include "lab.h"

// Every printf comes here, and the library's searches cost more than these few comparisons.
static int is_option(char letter) {
    switch (letter) {
    case '0' ... '9': case '-': case '+': case ' ': case '#': case '\'': case '.': case '*': case '$': return 1;
    default: return 0;
    }
}

enum Letter { UNKNOWN, SIZE, INTEGER, FLOATING, TEXT, OTHER };

static enum Letter sort_of(char letter) {
    switch (letter) {
    case 'h': case 'l': case 'L': case 'q': case 'j': case 'z': case 'Z': case 't': return SIZE;
    case 'd': case 'i': case 'o': case 'u': case 'x': case 'X': case 'n': return INTEGER;
    case 'e': case 'E': case 'f': case 'F': case 'g': case 'G': case 'a': case 'A': return FLOATING;
    case 'c': case 's': return TEXT;
    case 'C': case 'S': case 'p': case 'm': case '%': return OTHER;
    default: return UNKNOWN;
    }
}

// As in "100%\n": glibc prints what it understood of the conversion, which has its options from `at` to `end`.
static char *spell_out(char *out, const char *at, const char *end, char letter) {
    if (letter == 'b' || letter == 'B' || letter == 'I' || memchr(at, '*', end - at)) unsupported("this printf format");
    size_t flags = strspn(at, "#'+ -0");
    *out++ = '%';
    for (const char *flag = "#'+ -0"; *flag; flag++) {
        int is_overruled = memchr(at, *flag == ' ' ? '+' : *flag == '0' ? '-' : '\0', flags) != NULL;
        if (memchr(at, *flag, flags) && !is_overruled) *out++ = *flag;
    }
    out = mempcpy(out, at + flags, end - at - flags);
    if (end[-1] == '.') *out++ = '0';
    return *out = letter, out + 1;
}

const char *__mend_format(const char *format, char *mended, size_t) {
    char *out = mended;
    int has_unknown = 0;
    while (*format) {
        if ((*out++ = *format++) != '%') continue;
        const char *size = format, *conversion;
        while (is_option(*size)) size++;
        for (conversion = size; sort_of(*conversion) == SIZE;) conversion++;
        enum Letter sort = sort_of(*conversion);
        if (sort == UNKNOWN && !*conversion && !has_unknown) {
            // As in "100%": nothing is printed for it, unless glibc has already left its quick path.
            out--;
            break;
        }
        if (sort == UNKNOWN) {
            out = spell_out(out, format, size, *conversion);
            format = conversion + (*conversion != '\0');
            has_unknown = 1;
            continue;
        }
        if (*conversion == 'm' && memchr(format, '#', size - format)) unsupported("%#m in printf");
        while (format < size && *conversion != '%') *out++ = *format++;
        if (size == conversion) {
            // Nothing to mend.
        } else if (sort == INTEGER) {
            out = *size == 'h' ? mempcpy(out, size, conversion - size) : stpcpy(out, "l");
        } else if (sort == FLOATING && (*size == 'L' || *size == 'q' || size[1] == 'l')) {
            *out++ = 'L';
        } else if (sort == TEXT && *size == 'l') {
            *out++ = 'l';
        }
        *out++ = *conversion;
        format = conversion + 1;
    }
    *out = '\0';
    return mended;
}
