// glibc's <stdlib.h> brings these along, and programs use `uint`, `pid_t` or `int32_t` without knowing that.
#pragma once
#include_next <stdlib.h>
#if defined(_BSD_SOURCE) || defined(_GNU_SOURCE)
#include <sys/types.h>

typedef int (*__compar_fn_t)(const void *, const void *);

// glibc's reentrant `drand48`, which hybrid programs use.
struct drand48_data {
    unsigned short __x[3];
};
static __inline int srand48_r(long __seed, struct drand48_data *__data) {
    __data->__x[0] = 0x330e, __data->__x[1] = (unsigned short)__seed, __data->__x[2] = (unsigned short)(__seed >> 16);
    return 0;
}
static __inline int drand48_r(struct drand48_data *__data, double *__result) { return *__result = erand48(__data->__x), 0; }
static __inline int lrand48_r(struct drand48_data *__data, long *__result) { return *__result = nrand48(__data->__x), 0; }
#endif
