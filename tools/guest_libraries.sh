#!/usr/bin/env bash
# Builds Emscripten's C and C++ libraries for wasm64 in the folder $1, adjusted to act like those of 64-bit Linux.
set -euo pipefail
export PATH=$MPILAB_LLVM:$PATH EM_CACHE=$1
include=$EM_CACHE/sysroot/include
libraries=$EM_CACHE/sysroot/lib/wasm64-emscripten
arguments=$PWD/assets/guest/libc/include/stdarg.h
musl=$MPILAB_EMSCRIPTEN/system/lib/libc/musl

# `edit FILE SCRIPT...` fails if a script no longer applies.
edit() {
  local script
  for script in "${@:2}"; do
    sed "$script" "$1" >"$1.edited"
    if cmp -s "$1" "$1.edited"; then echo "$script does not change $1" >&2; exit 1; fi
    mv "$1.edited" "$1"
  done
}

rm -rf "$EM_CACHE"
embuilder build --wasm64 sysroot

# These types are `long` on a cluster, and programs print them with %ld.
edit "$include/bits/alltypes.h" 's/^#define _Int64 .*/#define _Int64 long/' \
  's/^typedef int suseconds_t;.*/typedef long suseconds_t;/' 's/^typedef int clock_t;.*/typedef long clock_t;/'
edit "$include/inttypes.h" 's/__PRI64  "ll"/__PRI64  "l"/'

# `errno` gets the numbers of Linux. Only `isatty` uses one of WASI's by name.
cp "$musl/arch/generic/bits/errno.h" "$include/bits/errno.h"
edit "$include/wasi/api.h" 's/^#define __WASI_ERRNO_NOTTY .*/#define __WASI_ERRNO_NOTTY 25/'

EMCC_CFLAGS=-w embuilder build --wasm64 libc libdlmalloc libcompiler_rt-legacysjlj \
  libc++-legacyexcept libc++abi-legacyexcept libunwind-legacyexcept

# printf gets full long doubles, room to write a line at once, glibc's %p, and glibc's patience with odd formats.
cd "$EM_CACHE"
cp "$musl/src/stdio/vfprintf.c" "$musl/src/time/__secs_to_tm.c" .
edit vfprintf.c 's/internal_buf\[80\]/internal_buf[1024]/' \
  's/p = MAX(p, 2\*sizeof(void\*));/if (!arg.p) { a = "(nil)"; z = a + 5; p = 5; fl \&= ~ZERO_PAD; break; }/' \
  's/va_copy(ap2, ap);/char mended[2 * strlen(fmt) + 2]; fmt = __mend_format(fmt, mended, sizeof mended); &/' \
  's/^#include <float.h>/&\
const char *__mend_format(const char *, char *, size_t);/'
# It also gets %m, and glibc's forms of a null string, a signed %p and a subnormal %a. A format that it cannot print stops the run.
edit vfprintf.c '/^#ifndef __EMSCRIPTEN__ .* gnu extension/s/.*/#if 1/' \
  's/arg.p ? arg.p : "(null)"/arg.p ? arg.p : p < 0 || p > 5 ? "(null)" : ""/' \
  's/if (arg.i && (fl & ALT_FORM)) prefix+=(t>>4), pl=2;/& if (s[-1] == 112 \&\& fl \& (MARK_POS|PAD_POS)) prefix = fl \& MARK_POS ? "+0x" : " 0x", pl = 3;/' \
  's/if (t&32) prefix += 9;/& if (e2 < -1022 \&\& e2 >= -1074) y = scalbnl(y, e2 + 1022), e2 = -1022;/' \
  's/^inval:/& { int mpilab_unsupported(const char *); mpilab_unsupported("this printf format"); }/'
# Both forms of printf read 8 bytes for each argument, so the library's own callers must not pass two ints in a row.
cp "$musl"/src/{stdio/vfwprintf,locale/strfmon,time/asctime_r,network/inet_ntoa,network/inet_ntop}.c .
edit vfwprintf.c 's/charfmt, w, p,/charfmt, (long)w, p,/' 's/sizeprefix\[(t|32)-.a.\]/(long)&/'
edit strfmon.c 's/w, rp, x/(long)&/'
edit asctime_r.c 's/tm->tm_\(mday\|hour\|min\|sec\)/(long)&/g'
for file in inet_ntoa.c inet_ntop.c; do edit $file 's/a\[[0-9]*\]/(long)&/g'; done
rebuilt=(vfprintf vfwprintf strfmon __secs_to_tm asctime_r inet_ntoa inet_ntop)
emcc -c -O2 -w -sMEMORY64 -include "$arguments" -fno-builtin -D_XOPEN_SOURCE=700 -DEMSCRIPTEN_PRINTF_LONG_DOUBLE \
  -I"$musl/src/internal" -I"$musl/src/include" -I"$musl/src/time" -I"$musl/include" -I"$musl/.." -I"$musl/../../pthread" \
  "${rebuilt[@]/%/.c}"
llvm-ar rs "$libraries/libc.a" "${rebuilt[@]/%/.o}"

llvm-strip --strip-debug "$libraries"/*.a
