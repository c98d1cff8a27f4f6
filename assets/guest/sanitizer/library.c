// Checks the buffers that the C library, which is not instrumented, reads and writes for the program.
// The linker sends every call of `f` to `__wrap_f`, also the library's own: `printf("%s")` comes to `strnlen`.
#include "unset.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define WRAP(result, name, ...)                                                                                        \
    result __real_##name(__VA_ARGS__);                                                                                 \
    result __wrap_##name(__VA_ARGS__)

static size_t at_most(size_t size, size_t limit) { return size < limit ? size : limit; }

// If so, the string now ends there.
static int meets_unset(const char *text, size_t size) { return mpilab_has_marks(text, size) && mpilab_use(text, size, 0); }

WRAP(size_t, strnlen, const char *text, size_t limit) {
    size_t length = __real_strnlen(text, limit);
    if (meets_unset(text, at_most(length + 1, limit))) length = __real_strnlen(text, limit);
    mpilab_check(text, at_most(length + 1, limit), READ);
    return length;
}

WRAP(size_t, strlen, const char *text) {
    size_t length = __real_strlen(text);
    if (meets_unset(text, length + 1)) length = __real_strlen(text);
    mpilab_check(text, length + 1, READ);
    return length;
}

WRAP(char *, strcpy, char *to, const char *from) {
    mpilab_check(to, __wrap_strlen(from) + 1, WRITE);
    return __real_strcpy(to, from);
}

WRAP(char *, strncpy, char *to, const char *from, size_t size) {
    __wrap_strnlen(from, size);
    mpilab_check(to, size, WRITE);
    return __real_strncpy(to, from, size);
}

WRAP(char *, strcat, char *to, const char *from) {
    mpilab_check(to + __wrap_strlen(to), __wrap_strlen(from) + 1, WRITE);
    return __real_strcat(to, from);
}

WRAP(char *, strncat, char *to, const char *from, size_t limit) {
    mpilab_check(to + __wrap_strlen(to), __wrap_strnlen(from, limit) + 1, WRITE);
    return __real_strncat(to, from, limit);
}

WRAP(char *, fgets, char *to, int room, FILE *file) {
    char *line = __real_fgets(to, room, file);
    if (line) mpilab_check(line, __real_strlen(line) + 1, WRITE);
    return line;
}

WRAP(size_t, fread, void *to, size_t size, size_t count, FILE *file) {
    size_t done = __real_fread(to, size, count, file);
    mpilab_check(to, done * size, WRITE);
    return done;
}

WRAP(size_t, fwrite, const void *from, size_t size, size_t count, FILE *file) {
    mpilab_check(from, size * count, READ);
    return __real_fwrite(from, size, count, file);
}

WRAP(int, vsnprintf, char *to, size_t room, const char *format, va_list arguments) {
    int length = __real_vsnprintf(to, room, format, arguments);
    if (length >= 0) mpilab_check(to, at_most(length + 1, room), WRITE);
    return length;
}
