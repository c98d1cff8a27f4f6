// Guards `istream`'s compiled functions, and reads numbers as libstdc++ does. libc++ fails on "2.5f", and takes "nan".
#include "guarded.h"
#include <cmath>
#include <istream>
#include <limits>

using std::istream;

namespace {

// The text of one number.
struct Number {
    std::streambuf &from;
    std::string text;
    int next = from.sgetc();

    bool take_if(bool is_wanted) {
        if (is_wanted) text += next, next = from.snextc();
        return is_wanted;
    }
    bool take(char one, char other) { return take_if(next == one || next == other); }
    bool take_digits(int base) {
        size_t before = text.size();
        while (take_if(base == 16 ? isxdigit(next) : is_digit(next) && next < '0' + base)) {}
        return text.size() > before;
    }
};

// Each `parse` says whether the text was a number within the type's range.
template <class Real> bool parse_real(Number &number, Real &value, Real (*convert)(const char *, char **)) {
    number.take('-', '+');
    bool has_digit = number.take_digits(10);
    has_digit |= number.take('.', '.') && number.take_digits(10);
    bool is_whole = has_digit && (!number.take('e', 'E') || (number.take('-', '+'), number.take_digits(10)));
    value = is_whole ? convert(number.text.c_str(), nullptr) : 0;
    if (!std::isinf(value)) return is_whole;
    value = std::copysign(std::numeric_limits<Real>::max(), value);
    return false;
}

bool parse(Number &number, float &value, int) { return parse_real(number, value, strtof); }
bool parse(Number &number, double &value, int) { return parse_real(number, value, strtod); }
bool parse(Number &number, long double &value, int) { return parse_real(number, value, strtold); }

template <class Whole> bool parse(Number &number, Whole &value, int base) {
    using Limits = std::numeric_limits<Whole>;
    bool is_negative = number.next == '-';
    number.take('-', '+');
    bool has_zero = number.take('0', '0');
    if (has_zero && (base == 0 || base == 16) && number.take('x', 'X')) base = 16, has_zero = false;
    base = base ?: has_zero ? 8 : 10;
    number.text.clear();
    if (!number.take_digits(base)) return value = 0, has_zero;
    uint64_t size = 0, most = uint64_t(Limits::max()) + (is_negative && Limits::is_signed);
    bool overflows = false;
    for (char digit : number.text) {
        overflows |= __builtin_mul_overflow(size, base, &size);
        overflows |= __builtin_add_overflow(size, is_digit(digit) ? digit - '0' : (digit | ' ') - 'a' + 10, &size);
    }
    if (!overflows && size <= most) return value = is_negative ? -size : size, true;
    value = is_negative && Limits::is_signed ? Limits::min() : Limits::max();
    return false;
}

bool parse(Number &number, bool &value, int base) {
    long whole;
    bool is_number = parse(number, whole, base);
    return value = whole, is_number && whole == value;
}

template <class Value> istream &extract(istream &in, Value &value) {
    writes(&value, sizeof value);
    bool is_word = std::is_same_v<Value, bool> && in.flags() & in.boolalpha;
    if (is_word || in.getloc() != std::locale::classic()) return in >> value;
    if (!istream::sentry(in)) return in;
    auto base = in.flags() & in.basefield;
    Number number{*in.rdbuf()};
    bool is_read = parse(number, value, base == in.hex ? 16 : base == in.oct ? 8 : base ? 10 : 0);
    in.setstate((is_read ? in.goodbit : in.failbit) | (number.next == EOF ? in.eofbit : in.goodbit));
    return in;
}

istream &stored(istream &in, char *to) { return writes(to, in.gcount()), in; }

}

// `ending` is the end of the member's mangled name.
#define MEMBER(name, ending, ...) \
    istream &name(istream &in, __VA_ARGS__) __asm__("__lab__ZNSt3__213basic_istreamIcNS_11char_traitsIcEEE" ending); \
    istream &name(istream &in, __VA_ARGS__)
#define EXTRACT(Value, letter) MEMBER(mpilab_extract, "rsER" letter, Value &value) { return extract(in, value); }

EXTRACT(bool, "b") EXTRACT(short, "s") EXTRACT(unsigned short, "t") EXTRACT(int, "i") EXTRACT(unsigned, "j")
EXTRACT(long, "l") EXTRACT(unsigned long, "m") EXTRACT(long long, "x") EXTRACT(unsigned long long, "y")
EXTRACT(float, "f") EXTRACT(double, "d") EXTRACT(long double, "e")

MEMBER(mpilab_read_bytes, "4readEPcl", char *to, long size) { return writes(to, size > 0), stored(in.read(to, size), to); }
MEMBER(mpilab_read_line, "7getlineEPclc", char *to, long room, char end) {
    return writes(to, room > 0), stored(in.getline(to, room, end), to);
}
