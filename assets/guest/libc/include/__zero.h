/* Comes before every source, so that each module has the 32-bit 0 that `src/toolchain/c/bitcode/` fills arguments with. */
#pragma once
static const int __mpilab_zero __attribute__((__used__, __nodebug__, __no_sanitize_address__)) = 0;
