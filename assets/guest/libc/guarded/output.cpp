// Writes a `bool` and a pointer as libstdc++ does. libc++ does not pad "true", and writes a null pointer as "(nil)".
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

INSERT(const void *, "EPKv") {
    auto flags = out.flags((out.flags() & ~(out.basefield | out.uppercase)) | out.hex | out.showbase);
    out << reinterpret_cast<uintptr_t>(value);
    out.flags(flags);
    return out;
}
