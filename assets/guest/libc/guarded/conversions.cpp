// `std::stoi` and its kin, on the guards of `numbers.c`, and with libstdc++'s words for a failure.
#include "guarded.h"
#include <stdexcept>
#include <string>

extern "C" long __lab_strtol(const char *, char **, int);
extern "C" unsigned long __lab_strtoul(const char *, char **, int);

template <class Result, class Wide, class... Base>
static Result convert(const char *name, Wide (*parse)(const char *, char **, Base...), const std::string &text, size_t *used, Base... base) {
    char *end = const_cast<char *>(text.c_str());
    int earlier = errno;
    errno = 0;
    Wide value = parse(text.c_str(), &end, base...);
    if (end == text.c_str()) throw std::invalid_argument(name);
    if (errno == ERANGE || (sizeof(Result) < sizeof(Wide) && Result(value) != value)) throw std::out_of_range(name);
    errno = earlier;
    if (used) *used = end - text.c_str();
    return value;
}

#define MANGLED(length, name, rest) \
    __asm__("__lab__ZNSt3__2" #length #name "ERKNS_12basic_stringIcNS_11char_traitsIcEENS_9allocatorIcEEEEPm" rest)
#define WHOLE(Result, length, name, parse)                                            \
    Result mpilab_##name(const std::string &, size_t *, int) MANGLED(length, name, "i"); \
    Result mpilab_##name(const std::string &text, size_t *used, int base) { return convert<Result>(#name, parse, text, used, base); }
#define REAL(Result, length, name, parse)                                       \
    Result mpilab_##name(const std::string &, size_t *) MANGLED(length, name, ""); \
    Result mpilab_##name(const std::string &text, size_t *used) { return convert<Result>(#name, parse, text, used); }

WHOLE(int, 4, stoi, __lab_strtol) WHOLE(long, 4, stol, __lab_strtol) WHOLE(long long, 5, stoll, __lab_strtol)
WHOLE(unsigned long, 5, stoul, __lab_strtoul) WHOLE(unsigned long long, 6, stoull, __lab_strtoul)
REAL(float, 4, stof, strtof) REAL(double, 4, stod, strtod) REAL(long double, 5, stold, strtold)
