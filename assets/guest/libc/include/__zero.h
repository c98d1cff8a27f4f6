/* Comes before every source, so that each module has the 32-bit 0 that `src/toolchain/c/bitcode/` fills arguments with. */
#pragma once
static const int __mpilab_zero __attribute__((__used__, __nodebug__, __no_sanitize_address__)) = 0;

#if __has_feature(address_sanitizer)
/* In check mode it also turns signed arithmetic into calls of these. */
#define __MPILAB_SIGNED(type, name) type name(type, type) __asm__(#name);
__MPILAB_SIGNED(int, __mpilab_add32) __MPILAB_SIGNED(int, __mpilab_sub32) __MPILAB_SIGNED(int, __mpilab_mul32)
__MPILAB_SIGNED(long, __mpilab_add64) __MPILAB_SIGNED(long, __mpilab_sub64) __MPILAB_SIGNED(long, __mpilab_mul64)
#undef __MPILAB_SIGNED
static const struct {
    int (*__narrow[3])(int, int);
    long (*__wide[3])(long, long);
} __mpilab_signed __attribute__((__used__, __nodebug__, __no_sanitize_address__)) = {
    {__mpilab_add32, __mpilab_sub32, __mpilab_mul32}, {__mpilab_add64, __mpilab_sub64, __mpilab_mul64}};
#endif
