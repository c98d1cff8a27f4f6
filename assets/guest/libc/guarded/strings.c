// Guards the functions of <string.h>. `sanitizer/library.c` checks the whole length of the commonest.
#include "guarded.h"
#include <strings.h>

#define ON_STRING(result, name) GUARD(result, name, (const char *text), (text), string_at(text))
#define ON_LETTER(name) GUARD(char *, name, (const char *text, int letter), (text, letter), string_at(text))
#define ON_TWO(result, name) GUARD(result, name, (const char *one, const char *other), (one, other), (string_at(one), string_at(other)))
#define ON_TWO_UP_TO(name)                                                                 \
    GUARD(int, name, (const char *one, const char *other, size_t limit), (one, other, limit), \
          limit ? string_at(one), string_at(other) : (void)0)

ON_STRING(size_t, strlen) ON_STRING(char *, strdup) ON_STRING(char *, getenv)
ON_LETTER(strchr) ON_LETTER(strrchr)
ON_TWO(int, strcmp) ON_TWO(int, strcasecmp) ON_TWO(int, strcoll) ON_TWO(size_t, strspn) ON_TWO(size_t, strcspn)
ON_TWO(char *, strstr) ON_TWO(char *, strcasestr) ON_TWO(char *, strpbrk)
ON_TWO_UP_TO(strncmp) ON_TWO_UP_TO(strncasecmp)
GUARD(size_t, strnlen, (const char *text, size_t limit), (text, limit), uses(A_STRING, text, limit > 0, READ))
GUARD(char *, strndup, (const char *text, size_t limit), (text, limit), uses(A_STRING, text, limit > 0, READ))

GUARD(char *, strcpy, (char *to, const char *from), (to, from), (string_at(from), writes(to, 1)))
GUARD(char *, stpcpy, (char *to, const char *from), (to, from), writes(to, __lab_strlen(from) + 1))
GUARD(char *, strcat, (char *to, const char *from), (to, from), (string_at(from), string_at(to)))
GUARD(char *, strncpy, (char *to, const char *from, size_t size), (to, from, size), size ? string_at(from), writes(to, 1) : (void)0)
GUARD(char *, strncat, (char *to, const char *from, size_t limit), (to, from, limit), (uses(A_STRING, from, limit > 0, READ), string_at(to)))

GUARD(void *, memchr, (const void *start, int byte, size_t size), (start, byte, size), reads(start, size > 0))
GUARD(int, memcmp, (const void *one, const void *other, size_t size), (one, other, size), (reads(one, size > 0), reads(other, size > 0)))
GUARD(void, bzero, (void *to, size_t size), (to, size), writes(to, size))
GUARD(void, bcopy, (const void *from, void *to, size_t size), (from, to, size), (reads(from, size), writes(to, size)))
// The compiler does these itself, unless it is called through a pointer or with -fno-builtin.
GUARD(void *, memset, (void *to, int byte, size_t size), (to, byte, size), writes(to, size))
GUARD(void *, memmove, (void *to, const void *from, size_t size), (to, from, size), (reads(from, size), writes(to, size)))
ALIAS(memcpy, memmove)

char *__lab_strtok_r(char *text, const char *separators, char **rest) {
    string_at(text = text ?: *rest), string_at(separators);
    char *token = text + strspn(text, separators), *end = token + strcspn(token, separators);
    *rest = end + (*end != '\0');
    if (*end) writes(end, 1), *end = '\0';
    return token == end ? NULL : token;
}

char *__lab_strtok(char *text, const char *separators) {
    static char *rest;
    return __lab_strtok_r(text, separators, &rest);
}
