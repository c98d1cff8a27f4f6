// Writes values as libstdc++ does. libc++ does not pad "true", writes a null pointer as "(nil)", and has a fixed "INF".
#include <ostream>

using std::ostream;

#define INSERT(Value, code) \
    ostream &mpilab_insert(ostream &, Value) __asm__("__lab__ZNSt3__213basic_ostreamIcNS_11char_traitsIcEEEls" code); \
    ostream &mpilab_insert(ostream &out, Value value)

INSERT(bool, "Eb") {
    if (!(out.flags() & out.boolalpha)) return out << long(value);
    const auto &words = std::use_facet<std::numpunct<char>>(out.getloc());
    return out << (value ? words.truename() : words.falsename());
}

template <class Value> static ostream &in_lower_case(ostream &out, ostream::fmtflags flags, Value value) {
    flags = out.flags(flags & ~out.uppercase);
    out << value;
    out.flags(flags);
    return out;
}

INSERT(const void *, "EPKv") { return in_lower_case(out, (out.flags() & ~out.basefield) | out.hex | out.showbase, uintptr_t(value)); }
INSERT(double, "Ed") { return (out.flags() & out.floatfield) == out.fixed ? in_lower_case(out, out.flags(), value) : out << value; }
INSERT(float, "Ef") { return mpilab_insert(out, double(value)); }
