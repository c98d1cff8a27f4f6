// Makes libc++'s headers use random numbers as libstdc++ does, through `assets/guest/libc/include++/__like_libstdcxx.h`.
import fs from 'node:fs';

/** For each header, what to find and what to put there. @type {[string, RegExp, string][]} */
const EDITS = [
  ['__random/default_random_engine.h', /typedef minstd_rand /, 'typedef minstd_rand0 '],
  ['__random/normal_distribution.h', /= __v \* __fp;([^]*?)= __u \* __fp;/, '= __u * __fp;$1= __v * __fp;'],
  ['__random/uniform_int_distribution.h', /#include <__config>/, '$&\n#include <__like_libstdcxx.h>'],
  [
    '__random/uniform_int_distribution.h',
    / {2}typedef __conditional_t<sizeof\(result_type\) <= sizeof\(uint32_t\)[^]*?\n\}/,
    '  return size_t(__p.a()) + __like_libstdcxx::__up_to(__g, size_t(__p.b()) - size_t(__p.a()));\n}',
  ],
  [
    '__algorithm/shuffle.h',
    /(random_shuffle\(_RandomAccessIterator __first, _RandomAccessIterator __last\) \{)[^]*?\n\}/,
    '$1\n  for (long __i = 1; __i < __last - __first; ++__i) swap(__first[__i], __first[::rand() % (__i + 1)]);\n}',
  ],
  [
    '__algorithm/shuffle.h',
    /( {2}auto __original_last = .*\n)[^]*?( {2}return __original_last;)/,
    `$1  __like_libstdcxx::__shuffle(__original_last - __first, __g, [&](difference_type __i, difference_type __j) {
    if (__i != __j) _IterOps<_AlgPolicy>::iter_swap(__first + __i, __first + __j);
  });\n$2`,
  ],
];

/** @param {string} headers A copy of libc++'s. */
export function editLibcxx(headers) {
  for (const [name, pattern, replacement] of EDITS) {
    const text = fs.readFileSync(`${headers}/${name}`, 'utf8');
    if (!pattern.test(text)) throw new Error(`libc++'s ${name} has changed`);
    fs.writeFileSync(`${headers}/${name}`, text.replace(pattern, replacement));
  }
}
