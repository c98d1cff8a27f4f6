// ranks: 1
// prints: 6 caught
// stop: {"line": 72, "rank": 0, "variables": {"table": [[1, 2], [3]], "fixed": [4, 5], "bits": [1, 0, 1], "letters": [97, 0], "story": "a string that is too long for its object"}}
// stop: {"line": 72, "rank": 0, "variables": {"ages": [["al", 3], ["bo", 4]], "odd": [1, 3, 5], "weights": [[2, 0.5]], "two": [1, 2.5], "three": [1, "x", 2.5], "line": [1, 2], "ends": [0, 1], "jobs": [[9]]}}
// stop: {"line": 72, "rank": 0, "variables": {"own": 7, "many": [0, 8], "shared": [1, [0, 0]], "none": "nullptr", "alias": [4, 5], "z": [1, 2], "N": 2, "side": 1}}
// stop: {"line": 72, "rank": 0, "types": {"table": "std::vector<std::vector<int>>", "story": "std::string", "ages": "std::map<std::string, int>", "alias": "std::array<int, 2> &"}}
// stop: {"line": 37, "rank": 0, "function": "add", "variables": {"this": [1, [0, 0]], "more": [1, 2], "name": "by value"}}
// stop: {"line": 45, "rank": 0, "variables": {"result": [0, 0, 0]}}
// stop: {"line": 39, "rank": 0, "visits": 2, "visit": 1, "variables": {"x": 2}, "iterations": [2]}
// stop: {"line": 74, "rank": 0, "visits": 1, "variables": {"y": 3}}
// stop: {"line": 80, "rank": 0, "function": "main", "variables": {"tries": 3}}
#include <mpi.h>
#include <array>
#include <complex>
#include <cstdio>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <queue>
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

constexpr int N = 2;
enum class Side { Left, Right };
struct Base { int id = 1; };

class Grid : public Base {
    std::vector<double> cells = std::vector<double>(N);

public:
    void add(const std::vector<int> &more, std::string name) {
        if (name.empty()) throw std::runtime_error("no name");
        for (int x : more)
            cells[0] += x;
    }
};

std::vector<int> zeros(int count) {
    std::vector<int> result(count);
    result.shrink_to_fit();
    return result;
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    std::vector<std::vector<int>> table{{1, 2}, {3}};
    std::array<int, 2> fixed{4, 5}, &alias = fixed;
    std::vector<bool> bits{true, false, true};
    std::vector<char> letters{'a', 0};
    std::string story = "a string that is too long for its object";
    std::map<std::string, int> ages{{"bo", 4}, {"al", 3}};
    std::set<int> odd{5, 1, 3};
    std::unordered_map<int, double> weights{{2, 0.5}};
    std::pair<int, double> two{1, 2.5};
    std::tuple<int, std::string, double> three{1, "x", 2.5};
    std::list<int> line{1, 2};
    std::deque<int> ends{1};
    ends.push_front(0);
    std::queue<int> jobs;
    jobs.push(9);
    std::unique_ptr<int> own = std::make_unique<int>(7), none;
    auto many = std::make_unique<int[]>(2);
    many[1] = 8;
    auto shared = std::make_shared<Grid>();
    std::complex<double> z(1, 2);
    Side side = Side::Right;
    shared->add(table[0], "by value");
    auto twice = [&](int y) {
        return N * y;
    };
    int tries = zeros(3).size();
    try {
        shared->add({}, "");
    } catch (const std::exception &) {
        std::printf("%d caught\n", twice(tries));
    }
    MPI_Finalize();
}
