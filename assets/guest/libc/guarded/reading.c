// Guards what reads from a stream or a string. `scan.c` checks the targets of `scanf`.
#include "guarded.h"

GUARD(int, vscanf, (const char *format, va_list rest), (format, rest), string_at(format))
GUARD(int, vfscanf, (FILE *file, const char *format, va_list rest), (file, format, rest), (file_at(file), string_at(format)))
GUARD(int, vsscanf, (const char *text, const char *format, va_list rest), (text, format, rest), (string_at(text), string_at(format)))
GUARD_VARIADIC(scanf, (const char *format, ...), __lab_vscanf(format, rest))
GUARD_VARIADIC(fscanf, (FILE *file, const char *format, ...), __lab_vfscanf(file, format, rest))
GUARD_VARIADIC(sscanf, (const char *text, const char *format, ...), __lab_vsscanf(text, format, rest))

GUARD(int, fgetc, (FILE *file), (file), file_at(file))
ALIAS(getc, fgetc)
GUARD(int, ungetc, (int letter, FILE *file), (letter, file), file_at(file))
GUARD(char *, fgets, (char *to, int room, FILE *file), (to, room, file), room > 0 ? file_at(file), writes(to, 1) : (void)0)
GUARD(size_t, fread, (void *to, size_t size, size_t count, FILE *file), (to, size, count, file),
      size && count ? file_at(file), writes(to, 1) : (void)0)

ssize_t __lab_getdelim(char **line, size_t *room, int end, FILE *file) {
    file_at(file), MAY_WRITE(line), MAY_WRITE(room);
    ssize_t length = getdelim(line, room, end, file);
    if (length >= 0) writes(*line, length + 1);
    return length;
}

ssize_t __lab_getline(char **line, size_t *room, FILE *file) { return __lab_getdelim(line, room, '\n', file); }
