// ranks: 2
#include <algorithm>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <map>
#include <memory>
#include <mpi.h>
#include <numeric>
#include <ranges>
#include <sstream>
#include <stdexcept>
#include <vector>

struct Loud {
    const char *name;
    ~Loud() { std::cout << "~" << name << std::endl; }
} global{"global"};

template <std::integral T> T twice(T value) { return 2 * value; }

int forgets_to_return(int value) { std::cout << value << '\n'; }

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    auto start = std::chrono::steady_clock::now();
    int counts[rank + 2];
    std::fill_n(counts, rank + 2, 0);
    std::vector<long> values(6);
    std::iota(values.begin(), values.end(), counts[1] + rank);
    for (long value : values | std::views::filter([](long value) { return value % 2; })) std::cout << twice(value) << ' ';
    try {
        auto inner = std::make_unique<Loud>("inner");
        std::stoi("none");
    } catch (const std::invalid_argument &) {
        std::cout << "caught\n";
    }
    std::map<std::string, double> table;
    std::istringstream("2.5") >> table["b"];
    for (auto [name, value] : table) std::cout << name << std::setw(7) << std::fixed << std::setprecision(2) << value << '\n';
    forgets_to_return(std::chrono::steady_clock::now() >= start);
    MPI_Finalize();
}
