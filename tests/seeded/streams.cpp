// What iostreams read from random text, and write with random flags.
#include "dice.h"
#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>

template <class Value> static void read(std::istream &in) {
    Value value = 7;
    in >> value;
    std::cout << std::hexfloat << +value << " " << in.fail() << in.eof() << ", ";
}

static void read(const char *text) {
    std::istringstream in(text);
    int base = below(8);
    if (base < 3) in >> std::setbase(base * 8);
    std::cout << "base " << base << " ";
    for (int count = 0; count < 2; count++) {
        int sort = below(10);
        void (*const READERS[])(std::istream &) = {read<int>, read<int>, read<unsigned>, read<long>, read<size_t>, read<short>, read<bool>,
                                                   read<float>, read<double>, read<double>};
        std::cout << sort << ": ", READERS[sort](in);
    }
    in.clear();
    std::cout << "next " << in.get() << "\n";
}

template <class Convert> static void convert(Convert convert) {
    try {
        size_t end = 0;
        auto value = convert(&end);
        std::cout << value << " " << end << ", ";
    } catch (const std::logic_error &error) {
        std::cout << error.what() << (dynamic_cast<const std::out_of_range *>(&error) ? " range, " : " invalid, ");
    }
}

static void write() {
    using namespace std;
    ios_base &(*const FLAGS[])(ios_base &) = {fixed, fixed, scientific, hexfloat, showpoint, showpos, showbase, uppercase, left, internal, hex, oct, boolalpha};
    ostringstream out;
    for (int count = below(4); count--;) {
        int flag = below(size(FLAGS));
        out << FLAGS[flag], cout << flag << " ";
    }
    if (below(2)) out.precision(below(20));
    if (below(2)) out.fill('*');
    out.width(below(16));
    long whole = below(8) ? some_integer() : 0;
    double real = some_real();
    switch (int sort = below(10); cout << "sort " << sort, sort) {
    case 0: out << int(whole); break;
    case 1: out << whole; break;
    case 2: out << unsigned(whole); break;
    case 3: out << short(whole); break;
    case 4: out << bool(whole & 1); break;
    case 5: out << (void *)whole; break;
    case 6: out << float(real); break;
    case 7: out << to_string(real) << to_string(whole); break;
    default: out << real;
    }
    cout << " [" << out.str() << "]\n";
}

int main(int, char **argv) {
    for (int cases = start(argv); cases--;) {
        char text[256] = "";
        for (int count = 1 + below(2); count--;) add_number(text);
        print_quoted(text), read(text);
        print_quoted(text);
        convert([&](size_t *end) { return std::stoi(text, end); });
        convert([&](size_t *end) { return std::stoul(text, end, 16); });
        convert([&](size_t *end) { return std::stoll(text, end); });
        convert([&](size_t *end) { return std::stof(text, end); });
        convert([&](size_t *end) { return std::stod(text, end); });
        std::cout << "\n";
        write();
    }
    std::ostringstream out;
    out << "a" << (const char *)nullptr << "b";
    std::cout << out.str() << out.bad() << "\n";
}
