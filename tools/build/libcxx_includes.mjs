// Gives each standard header of C++ what it brings along with g++ 12, so that the same programs build here and there.
//
// libc++ is told to include only what it needs. Each header then gets a front, which acts where the program itself
// includes it: it adds what libstdc++'s would. What libc++ still cannot help showing warns at its use, unless the
// program has included a header that has it.
import fs from 'node:fs';

/** @param {string} text */
const words = (text) => text.split(/\s+/);

/** Headers that bring nothing of the containers' common ground. */
const LIGHT = /^(c(?!har|hrono|math|odecvt|omplex$|ondition)\w+|\w+\.h|bit|exception|initializer_list|iosfwd|limits|new|numbers|numeric|ratio|source_location|tuple|type\w+|utility|version)$/;
const WITH_STRINGS = words(`bitset chrono complex condition_variable filesystem fstream future iomanip ios iostream istream iterator locale
  memory mutex ostream random regex sstream stdexcept streambuf string system_error thread`);

/** Each row is a header to add, and those that bring it. @type {[string, string[]][]} */
const BROUGHT = [
  ...words('string stdexcept typeinfo cctype cerrno clocale cstdint cstdio cstdlib cwchar').map(
    (header) => /** @type {[string, string[]]} */ ([header, WITH_STRINGS]),
  ),
  ['algorithm', words('execution functional regex valarray')],
  ['array', words('functional ranges span')],
  ['chrono', words('condition_variable filesystem future mutex shared_mutex thread')],
  ['climits', words('atomic condition_variable future memory thread')],
  ['cmath', words('complex math.h random valarray')],
  ['cstdlib', words('algorithm functional stdlib.h valarray')],
  ['deque', words('queue regex stack')],
  ['functional', words('future regex')],
  ['iomanip', words('filesystem')],
  ['limits', words('chrono cmath complex mutex numeric random thread')],
  ['memory', words('condition_variable filesystem future regex thread')],
  ['numeric', words('execution random')],
  ['ostream', words('memory')],
  ['sstream', words('chrono complex iomanip regex')],
  ['streambuf', words('iterator')],
  ['strings.h', words('cstring string.h')],
  ['sys/time.h', words('thread')],
  ['tuple', words('functional map memory mutex ranges unordered_map unordered_set')],
  ['unistd.h', words('atomic memory')],
  ['unordered_map', words('functional')],
  ['utility', words('tuple')],
  ['vector', words('functional queue random regex')],
];

/** The files of libc++ whose functions warn without a header, and further headers that have them with g++.
 * @type {Record<string, [files: string[], others?: string[]]>} */
const SHOWN = {
  algorithm: [
    words(`clamp copy_n count find find_end find_first_of find_if max_element min_element remove remove_if replace reverse rotate search
      transform upper_bound`).map((name) => `__algorithm/${name}.h`),
  ],
  array: [['array'], words('barrier execution')],
  atomic: [['__atomic/atomic.h'], words('condition_variable execution future stop_token thread')],
  chrono: [words('__chrono/duration.h __chrono/time_point.h'), words('memory_resource semaphore stop_token')],
  climits: [[], words('barrier execution latch limits.h semaphore stop_token')],
  cmath: [
    words('abs exponential_functions logarithms min_max modulo roots rounding_functions trigonometric_functions').map((name) => `__math/${name}.h`),
    words('ccomplex complex.h ctgmath tgmath.h'),
  ],
  cstring: [[], ['string.h']],
  iomanip: [['iomanip']],
  limits: [['limits'], words('ccomplex complex.h ctgmath execution memory_resource semaphore stop_token tgmath.h')],
  memory: [words('__memory/shared_ptr.h __memory/unique_ptr.h'), words('barrier execution stop_token')],
  optional: [['optional'], ['ranges']],
  tuple: [['tuple'], words('barrier execution memory_resource scoped_allocator stop_token')],
};

/** The C functions that warn likewise, by the header of libc++ that shows them. */
const C_FUNCTIONS = {
  'math.h': ['cmath', 'acos asin atan atan2 cbrt ceil cos exp fabs fabsf floor fmax fmin fmod hypot log log10 log2 pow powf round sin sqrt sqrtf tan'],
  'string.h': ['cstring', 'memcmp memcpy memmove memset strcat strcmp strcpy strdup strerror strlen strncmp strncpy strtok'],
};

const LIMITS = {
  INT_MAX: '__INT_MAX__', INT_MIN: '(-__INT_MAX__ - 1)', UINT_MAX: '(__INT_MAX__ * 2U + 1U)',
  LONG_MAX: '__LONG_MAX__', LONG_MIN: '(-__LONG_MAX__ - 1L)', ULONG_MAX: '(__LONG_MAX__ * 2UL + 1UL)',
  LLONG_MAX: '__LONG_LONG_MAX__', LLONG_MIN: '(-__LONG_LONG_MAX__ - 1LL)', ULLONG_MAX: '(__LONG_LONG_MAX__ * 2ULL + 1ULL)',
};

/**
 * `src/toolchain/c/headers.rs` knows these words. The constant has a value once a front has defined it. Without the call,
 * clang would leave the question to the optimiser.
 * @param {string} header
 */
const warning = (header) =>
  `__attribute__((__diagnose_if__(!__builtin_constant_p(::__lab::__has_${header} || ::__lab::__unknown()), "needs header ${header}", "warning")))`;

/** @param {(value: string) => string} form */
const defineLimits = (form) => Object.entries(LIMITS).map(([name, value]) => `#undef ${name}\n#define ${name} ${form(value)}`).join('\n');

const ENTER = `#define __LAB_INSIDE
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wuser-defined-warnings"
#ifndef __LAB_PREPARED
#define __LAB_PREPARED
#define _LIBCPP_REMOVE_TRANSITIVE_INCLUDES
extern "C++" {
namespace std { typedef __SIZE_TYPE__ size_t; typedef __PTRDIFF_TYPE__ ptrdiff_t; }
namespace __lab {
bool __unknown();
extern const bool ${Object.keys(SHOWN).map((header) => `__has_${header}`).join(', ')};
#if __cplusplus >= 201103
template <class _Whole> ${warning('climits')} __attribute__((__always_inline__, __nodebug__)) constexpr _Whole __limit(_Whole __value) { return __value; }
#endif
} }
#endif
#ifdef __LAB_LIMITS_WARN
#undef __LAB_LIMITS_WARN
${defineLimits((value) => value)}
#endif
`;

const LEAVE = `#if defined(INT_MAX) && !defined(__LAB_HAS_climits) && __cplusplus >= 201103
#define __LAB_LIMITS_WARN
${defineLimits((value) => `(::__lab::__limit(${value}))`)}
#endif
#pragma clang diagnostic pop
#undef __LAB_INSIDE
`;

/** A header, and all that it brings. @param {string} header */
function closureOf(header) {
  const all = new Set([header]);
  for (const found of all) BROUGHT.forEach(([brought, by]) => by.includes(found) && all.add(brought));
  return [...all];
}

/** @param {string} header @param {string} globals What it adds to the global namespace. */
function front(header, globals) {
  const [, ...brought] = closureOf(header);
  const all = [header, ...brought];
  const marks = Object.entries(SHOWN).filter(([name, [, others = []]]) => all.some((one) => one === name || others.includes(one)));
  const common = all.some((one) => !LIGHT.test(one)) ? ['__like_libstdcxx_base.h'] : [];
  const mark = (/** @type {string} */ name) =>
    `#ifndef __LAB_HAS_${name}\n#define __LAB_HAS_${name}\nnamespace __lab { inline const bool __has_${name} = true; }\n#endif`;
  return `#ifdef __LAB_INSIDE
#include_next <${header}>
#else
#include <__lab_enter.h>
#include_next <${header}>
extern "C++" {
${[...common, ...brought].map((one) => `#include <${one}>`).join('\n')}
${marks.map(([name]) => mark(name)).join('\n')}
${globals}
}
#include <__lab_leave.h>
#endif
`;
}

/**
 * @param {string} fronts The folder for them, which is searched first.
 * @param {string} headers A copy of libc++'s.
 * @param {(name: string, pattern: RegExp, replacement: string) => void} edit
 */
export function arrangeIncludes(fronts, headers, edit) {
  for (const [header, [files]] of Object.entries(SHOWN)) {
    const hidden = /\b_LIBCPP_HIDE_FROM_ABI\b(?!_)/g;
    for (const file of files) edit(file, hidden, `$& ${warning(header)}`);
  }
  for (const [file, [header, functions]] of Object.entries(C_FUNCTIONS)) {
    const declarations = words(functions).map((name) => `extern "C" __typeof__(${name}) ${name} ${warning(header)};`);
    edit(file, /^# +include_next <\w+\.h>$/m, `$&\n#ifdef __LAB_PREPARED\n${declarations.join('\n')}\n#endif`);
  }
  // These would take `index` and `count`, which programs use for their own variables.
  edit('string.h', /^# +include_next <string\.h>$/m, '#ifdef _STRINGS_H\n$&\n#else\n#define _STRINGS_H\n$&\n#undef _STRINGS_H\n#endif');
  for (const file of ['istream', '__ostream/basic_ostream.h']) {
    edit(file, /#include <bitset>/, '#include <cstddef>\n_LIBCPP_BEGIN_NAMESPACE_STD\ntemplate <size_t> class bitset;\n_LIBCPP_END_NAMESPACE_STD');
  }

  // With g++, `abs(-2.5)` is 2 and `sqrt(2.0f)` a double, unless they are std's or a header in `.h` has made them global.
  const overloaded = [...new Set([...fs.readFileSync(`${headers}/math.h`, 'utf8').matchAll(/^using std::__math::(\w+);/gm)].map(([, name]) => name))];
  edit('math.h', /^using std::__math::\w+;/gm, '');
  for (const name of overloaded) {
    const isMacroInC = /^(is|fpclassify|signbit)/.test(name);
    edit('cmath', new RegExp(`^using ::${name} .*`, 'gm'), `${isMacroInC ? '' : '$&'} using __math::${name};`);
  }
  edit('stdlib.h', /extern "C\+\+" \{([^]*)\} \/\/ extern "C\+\+"/, 'extern "C++" { namespace __lab {$1} }');
  for (const file of ['cmath', 'cstdlib']) edit(file, /^using ::(abs|div) .*/gm, '$& using ::__lab::$1;');
  /** @type {Record<string, string[]>} */
  const globals = { 'math.h': ['abs', ...overloaded], 'stdlib.h': ['abs', 'div'] };

  fs.mkdirSync(fronts);
  fs.writeFileSync(`${fronts}/__lab_enter.h`, ENTER);
  fs.writeFileSync(`${fronts}/__lab_leave.h`, LEAVE);
  const standard = fs.readdirSync(headers, { withFileTypes: true }).filter((entry) => entry.isFile() && /^[a-z]\w+(\.h)?$/.test(entry.name));
  for (const header of [...standard.map(({ name }) => name), 'limits.h']) {
    fs.writeFileSync(`${fronts}/${header}`, front(header, (globals[header] ?? []).map((name) => `using std::${name};`).join(' ')));
  }
}
