/* As on x86-64, each variadic argument has 8 bytes to itself. `src/toolchain/c/bitcode/` makes the callers agree. */
#include_next <stdarg.h>

#ifdef va_arg
#ifndef __MPILAB_NEXT_ARGUMENT
#define __MPILAB_NEXT_ARGUMENT
static __inline__ __attribute__((__always_inline__, __nodebug__)) __builtin_va_list *
__mpilab_next_argument(__builtin_va_list *__list) {
    *__list = __builtin_align_up(*__list, 8);
    return __list;
}
#endif
#undef va_arg
#define va_arg(list, type) __builtin_va_arg(*__mpilab_next_argument(&(list)), type)
#endif
