// Makes libc++'s headers give libstdc++'s results where the standard leaves them open, through the headers named
// `__like_libstdcxx` in `assets/guest/libc/include++/`.
import fs from 'node:fs';
import { arrangeIncludes } from './libcxx_includes.mjs';

/** @typedef {[header: string, pattern: RegExp, replacement: string]} Edit */

/** @param {string} header @param {string} text @returns {Edit} */
const opening = (header, text) => [header, /#include <__config>/, `$&\n${text}`];

/** Replaces the body of a function that is defined at the left margin.
 * @param {string} header @param {RegExp} signature @param {string} body @returns {Edit} */
const replacing = (header, signature, body) => [header, new RegExp(`(${signature.source}[^{;]*\\{)[^]*?\\n\\}`), `$1\n${body}\n}`];

/** `body` draws from `__engine` with the parameters `__with`, and has two normal distributions that last from call to call.
 * @param {string} name @param {string} real @param {string} body @returns {Edit[]} */
function distribution(name, real, body) {
  const header = `__random/${name}_distribution.h`;
  return [
    opening(header, '#include <__like_libstdcxx_distributions.h>'),
    [header, /\n {2}param_type __p_;/, `$&\n  normal_distribution<${real}> __normals_[2];`],
    [header, /void reset\(\) \{/, '$& __normals_[0].reset(), __normals_[1].reset();'],
    [
      header,
      /operator\(\)\(_URNG& (\w+), const param_type& (\w+)\) \{(\n {4}return .*\n {2}\}|[^]*?\n\})/,
      `operator()(_URNG& __engine, const param_type& __with) {\n  using namespace __like_libstdcxx;\n  ${body}\n}`,
    ],
  ];
}

const DISTRIBUTIONS = [
  distribution('gamma', '_RealType', 'return __gamma(__engine, __normals_[0], __with.alpha()) * __with.beta();'),
  distribution('chi_squared', '_RealType', 'return 2 * __gamma(__engine, __normals_[0], __with.n() / 2);'),
  distribution('student_t', '_RealType', `_RealType __x = __normals_[0](__engine);
  return __x * std::sqrt(__with.n() / (2 * __gamma(__engine, __normals_[1], __with.n() / 2)));`),
  distribution('fisher_f', '_RealType', `_RealType __above = __gamma(__engine, __normals_[0], __with.m() / 2) * __with.n();
  return __above / (__gamma(__engine, __normals_[1], __with.n() / 2) * __with.m());`),
  distribution('geometric', 'double', 'return std::floor(-__exponential(__engine) / std::log(1 - __with.p()));'),
  distribution('poisson', 'double', 'return __poisson(__engine, __normals_[0], __with.mean());'),
  distribution('binomial', 'double', 'return __binomial(__engine, __normals_[0], __with.t(), __with.p());'),
  distribution('negative_binomial', 'double', `double __mean = __gamma<double>(__engine, __normals_[0], __with.k()) * ((1 - __with.p()) / __with.p());
  return __normals_[1].reset(), __poisson(__engine, __normals_[1], __mean);`),
].flat();

/** @type {Edit[]} */
const ORDERS = [
  opening('__algorithm/sort.h', '#include <__like_libstdcxx_order.h>'),
  replacing('__algorithm/sort.h', /\n__sort_dispatch\(_RandomAccessIterator/,
    '  __like_libstdcxx::__sort<_AlgPolicy>(__first, __last, __comp, __like_libstdcxx::__depth_for(__last - __first));'),
  // The simulated cluster counts no operations in the library's own code.
  ['__algorithm/sort.h', /__sort_is_specialized_in_library<_Type>::value/g, '$& && !__like_libstdcxx::__counts_operations'],
  ['__algorithm/nth_element.h', /std::__nth_element<_AlgPolicy, __comp_ref_type.*;/,
    '__like_libstdcxx::__select<_AlgPolicy>(__first, __nth, __last, __comp, __like_libstdcxx::__depth_for(__last - __first));'],
  // The hole sinks to a leaf, to the right between equals, and the value then rises from there.
  replacing('__algorithm/sift_down.h', /\n__sift_down\(/, `  using _Ops = _IterOps<_AlgPolicy>;
  typename iterator_traits<_RandomAccessIterator>::value_type __value(_Ops::__iter_move(__start));
  long __top = __start - __first, __hole = __top;
  for (long __child = 2 * __hole + 2; __child <= __len; __hole = __child, __child = 2 * __hole + 2) {
    if (__child == __len || __comp(*(__first + __child), *(__first + (__child - 1)))) --__child;
    *(__first + __hole) = _Ops::__iter_move(__first + __child);
  }
  for (; __hole > __top && __comp(*(__first + (__hole - 1) / 2), __value); __hole = (__hole - 1) / 2)
    *(__first + __hole) = _Ops::__iter_move(__first + (__hole - 1) / 2);
  *(__first + __hole) = std::move(__value);`),
  replacing('__algorithm/pop_heap.h', /\n__pop_heap\(/, `  if (__len < 2) return;
  _IterOps<_AlgPolicy>::iter_swap(__first, --__last);
  std::__sift_down<_AlgPolicy>(__first, __comp, __len - 1, __first);`),
  // Where the engine's range allows it, one number decides about two elements.
  ['__algorithm/sample.h', /( {2}for \(__n = std::min\(__n, __unsampled_sz\); __n != 0; \+\+__first\) \{\n).*\n/,
    `  bool __in_pairs = __unsampled_sz && __like_libstdcxx::__span_of<_UniformRandomNumberGenerator>() / __unsampled_sz >= size_t(__unsampled_sz);
  long __kept = -1;
$1    long __rest = --__unsampled_sz, __r = __kept;
    if (__kept >= 0) __kept = -1;
    else if (!__in_pairs || !__rest) __r = __like_libstdcxx::__up_to(__g, __rest);
    else __r = __like_libstdcxx::__up_to(__g, (__rest + 1) * __rest - 1), __kept = __r % __rest, __r /= __rest;
`],
];

/** `assets/guest/libc/hashes.c` has the two functions. @type {Edit[]} */
const HASHES = [
  opening('__functional/hash.h', `extern "C" __SIZE_TYPE__ __like_libstdcxx_hash(const void *, __SIZE_TYPE__) _NOEXCEPT;
extern "C" __SIZE_TYPE__ __like_libstdcxx_buckets(__SIZE_TYPE__) _NOEXCEPT;`),
  ['__functional/hash.h', /__scalar_hash<(float|double)>::operator\(\)\(__v\)/g, '__like_libstdcxx_hash(&__v, sizeof __v)'],
  ['__string/char_traits.h', /__murmur2_or_cityhash<size_t>\(\)/, '__like_libstdcxx_hash'],
  ['__hash_table', /2 \* __bc \+ !std::__is_hash_power2\(__bc\), size_type\(.*\)\)\);/g, '__bc ? 2 * __bc : 12, size_type((size() + 1) / max_load_factor()) + 1));'],
  replacing('__hash_table', /::__rehash\(size_type __n\)/, `  if (__n < 2 && !bucket_count()) return;
  __n = __like_libstdcxx_buckets(std::max<size_type>(__n, std::ceil((size() + 1) / max_load_factor())));
  if (__n != bucket_count()) __do_rehash<_UniqueKeys>(__n);`),
  // Each element goes to the front of its bucket, and a new bucket to the front of all.
  ['__hash_table', /(\n {4}__next_pointer __cp = __pp->__next_;\n)( {4}if \(__cp != nullptr\) \{)/, `$1    if (_UniqueKeys) {
      __pp->__next_ = nullptr;
      for (size() = 0; __cp; __cp = __pp) __pp = __cp->__next_, __node_insert_unique_perform(__cp->__upcast());
    }
$2`],
  ['__hash_table', /\n {2}_LIBCPP_HIDE_FROM_ABI void __rehash_unique/, '\n  void __reverse_unique() { __do_rehash<true>(bucket_count()); }$&'],
  // A copy keeps the order, which inserting reverses.
  ...['unordered_map', 'unordered_set'].flatMap((name) => /** @type {Edit[]} */ ([
    [name, /__rehash_unique\(__u\.bucket_count\(\)\);\n {2}insert\(__u\.begin\(\), __u\.end\(\)\);/g, '$&\n  __table_.__reverse_unique();'],
    [name, /__table_ = __u\.__table_;/, `${name}(__u).swap(*this);`],
  ])),
];

/** What exceptions say, and a null string on a stream. @type {Edit[]} */
const FAILURES = [
  ['map', /"map::at: +key not found"/g, '"map::at"'],
  ['vector', /std::__throw_length_error\("vector"\)/g, 'std::__throw_length_error("cannot create std::vector larger than max_size()")'],
  ['vector', /(if \(__n >= size\(\)\)\n +)this->__throw_out_of_range\(\);/g,
    '$1std::__throw_past_the_end("vector::_M_range_check: __n (which is %zu) >= this->size() (which is %zu)", __n, size());'],
  ['string', /( +)return basic_string\(\*this, __pos, __n\);/g,
    '$1if (__pos > size()) std::__throw_past_the_end("basic_string::substr: __pos (which is %zu) > this->size() (which is %zu)", __pos, size());\n$&'],
  ['stdexcept', /\n_LIBCPP_END_NAMESPACE_STD(?![^]*_LIBCPP_END)/, `
_LIBCPP_NORETURN inline void __throw_past_the_end(const char* __format, __SIZE_TYPE__ __index, __SIZE_TYPE__ __size) {
  char __text[128];
  __builtin_snprintf(__text, sizeof __text, __format, __index, __size);
  std::__throw_out_of_range(__text);
}$&`],
  ['__ostream/basic_ostream.h', /<char, _Traits>& __os, const char\* __str\) \{/, '$&\n  if (!__str) return __os.setstate(ios_base::badbit), __os;'],
];

/** @type {Edit[]} */
const RANDOM = [
  ['__random/default_random_engine.h', /typedef minstd_rand /, 'typedef minstd_rand0 '],
  ['__random/normal_distribution.h', /= __v \* __fp;([^]*?)= __u \* __fp;/, '= __u * __fp;$1= __v * __fp;'],
  opening('__random/uniform_int_distribution.h', '#include <__like_libstdcxx.h>'),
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

/** @param {string} include The folder whose `c++` is a copy of libc++'s headers. */
export function editLibcxx(include) {
  const headers = `${include}/c++`;
  const edit = (/** @type {Edit} */ ...[name, pattern, replacement]) => {
    const text = fs.readFileSync(`${headers}/${name}`, 'utf8');
    if (text.search(pattern) < 0) throw new Error(`libc++'s ${name} has changed: it lacks ${pattern}`);
    fs.writeFileSync(`${headers}/${name}`, text.replace(pattern, replacement));
  };
  for (const change of [...RANDOM, ...DISTRIBUTIONS, ...ORDERS, ...HASHES, ...FAILURES]) edit(...change);
  arrangeIncludes(`${include}/lab++`, headers, edit);
}
