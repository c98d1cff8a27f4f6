// Guards the functions of <time.h>.
#include "guarded.h"
#include <time.h>

#define READING(result, name, Type) GUARD(result, name, (Type *from), (from), reads(from, sizeof *from))

READING(struct tm *, localtime, const time_t) READING(struct tm *, gmtime, const time_t) READING(char *, ctime, const time_t)
READING(time_t, mktime, struct tm)
GUARD(time_t, time, (time_t *now), (now), MAY_WRITE(now))
GUARD(int, clock_gettime, (clockid_t clock, struct timespec *now), (clock, now), writes(now, sizeof *now))

size_t __lab_strftime(char *to, size_t room, const char *format, const struct tm *parts) {
    writes(to, room > 0), string_at(format), reads(parts, sizeof *parts);
    size_t length = strftime(to, room, format, parts);
    return writes(to, length + (length > 0)), length;
}
