// glibc's <stdlib.h> brings these along, and programs use `uint`, `pid_t` or `int32_t` without knowing that.
#pragma once
#include_next <stdlib.h>
#if defined(_BSD_SOURCE) || defined(_GNU_SOURCE)
#include <sys/types.h>
#endif
