// The C library has these only as stubs, whose answer no cluster gives.
#include "guarded.h"

#define LACKING(result, name, ...) \
    result __lab_##name(__VA_ARGS__) { unsupported(#name); }

LACKING(void *, getpwuid, int) LACKING(void *, getpwnam, void *) LACKING(void *, getgrgid, int) LACKING(void *, getgrnam, void *)
LACKING(void *, dlopen, void *, int)
LACKING(int, flock, int, int)
LACKING(int, getloadavg, void *, int)
