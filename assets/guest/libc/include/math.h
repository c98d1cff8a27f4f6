/* gcc works out calls while it compiles, so that a global can be `4 * atan(1)`. Where clang has refused such a global,
 * a second try knows the calls by which programs write pi. */
#include_next <math.h>

#if defined(__MPILAB_FOLDS_PI) && !defined(__cplusplus) && !defined(atan)
#define __MPILAB_IS(value, constant) (__builtin_constant_p(value) && (value) == (constant))
#define __MPILAB_PI 3.14159265358979323846
#define atan(x) (__MPILAB_IS(x, 1) ? __MPILAB_PI / 4 : (atan)(x))
#define asin(x) (__MPILAB_IS(x, 1) ? __MPILAB_PI / 2 : (asin)(x))
#define acos(x) (__MPILAB_IS(x, -1) ? __MPILAB_PI : __MPILAB_IS(x, 0) ? __MPILAB_PI / 2 : (acos)(x))
#endif
