// musl's printf stops at a conversion that it does not know, where glibc does its best.
// `tools/guest_libraries.sh` makes it use the format that this returns.
#include "lab.h"

const char *__mend_format(const char *format, char *mended, size_t room) {
    if (2 * strlen(format) >= room) return format;
    char *out = mended;
    while (*format) {
        if ((*out++ = *format++) != '%') continue;
        size_t options = strspn(format, "-+ #'0123456789.*$"), sizes = strspn(format + options, "hlLqjzZt");
        const char *size = format + options;
        char conversion = size[sizes];
        if (!conversion || !strchr("diouxXeEfFgGaAcCsSpnm%", conversion)) {
            // As in "100%\n": the sign stands for itself.
            *out++ = '%';
            continue;
        }
        if (conversion != '%') out = mempcpy(out, format, options);
        if (strchr("diouxXn", conversion)) {
            out = sizes && *size != 'h' ? stpcpy(out, "l") : mempcpy(out, size, sizes);
        } else if (strchr("eEfFgGaA", conversion) && sizes && (*size == 'L' || *size == 'q' || size[1] == 'l')) {
            *out++ = 'L';
        } else if (strchr("cs", conversion) && *size == 'l') {
            *out++ = 'l';
        }
        *out++ = conversion;
        format = size + sizes + 1;
    }
    *out = '\0';
    return mended;
}
