// Guards what writes text. gcc turns some formats into calls that crash on a null string, even without optimising.
#include "guarded.h"

static void check_format(const char *format, const char *plain, va_list rest) {
    string_at(format);
    if (*format != '%' || strcmp(format, plain)) return;
    va_list copy;
    va_copy(copy, rest);
    string_at(va_arg(copy, const char *));
    va_end(copy);
}

GUARD(int, vprintf, (const char *format, va_list rest), (format, rest), string_at(format))
GUARD(int, vfprintf, (FILE *file, const char *format, va_list rest), (file, format, rest), (file_at(file), string_at(format)))
GUARD(int, vsprintf, (char *to, const char *format, va_list rest), (to, format, rest), (writes(to, 1), string_at(format)))
GUARD(int, vsnprintf, (char *to, size_t room, const char *format, va_list rest), (to, room, format, rest),
      (writes(to, room > 0), string_at(format)))

GUARD_VARIADIC(printf, (const char *format, ...), (check_format(format, "%s\n", rest), vprintf(format, rest)))
GUARD_VARIADIC(fprintf, (FILE *file, const char *format, ...), (check_format(format, "%s", rest), __lab_vfprintf(file, format, rest)))
GUARD_VARIADIC(sprintf, (char *to, const char *format, ...), (check_format(format, "%s", rest), __lab_vsprintf(to, format, rest)))
GUARD_VARIADIC(snprintf, (char *to, size_t room, const char *format, ...), __lab_vsnprintf(to, room, format, rest))

// The optimiser calls these where it sees no floating-point argument, or no long double.
ALIAS(iprintf, printf) ALIAS(__small_printf, printf)
ALIAS(fiprintf, fprintf) ALIAS(__small_fprintf, fprintf)
ALIAS(siprintf, sprintf) ALIAS(__small_sprintf, sprintf)

GUARD(int, puts, (const char *text), (text), string_at(text))
GUARD(int, fputs, (const char *text, FILE *file), (text, file), (string_at(text), file_at(file)))
GUARD(int, fputc, (int letter, FILE *file), (letter, file), file_at(file))
ALIAS(putc, fputc)
GUARD(size_t, fwrite, (const void *from, size_t size, size_t count, FILE *file), (from, size, count, file),
      size && count ? file_at(file), reads(from, 1) : (void)0)
GUARD(int, fflush, (FILE *file), (file), file ? file_at(file) : (void)0)
