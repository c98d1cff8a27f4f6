// ranks: 2
// prints: 6 one 199 3 2 7
#include <mpi.h>
#include <algorithm>
#include <array>
#include <complex>
#include <cstdio>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct Base { double mass; };
struct Derived : Base { double speed; };

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    std::vector<std::vector<int>> rows(2, std::vector<int>(3, 1));
    std::vector<MPI_Request> requests;
    for (auto &row : rows) MPI_Ibcast(row.data(), row.size(), MPI_INT, 0, MPI_COMM_WORLD, &requests.emplace_back());
    MPI_Waitall(requests.size(), requests.data(), MPI_STATUSES_IGNORE);
    rows[0].insert(rows[0].begin(), rows[1].begin(), rows[1].end());

    std::vector<std::string> words{"two", "one", std::string(40, 'x')};
    std::sort(words.begin(), words.end());
    words.erase(words.begin() + 1);
    MPI_Bcast(&words[0][0], 3, MPI_CHAR, 0, MPI_COMM_WORLD);

    std::deque<long> queue;
    for (int i = 0; i < 2000; i++) queue.push_back(i % 200);
    MPI_Bcast(&queue.back(), 1, MPI_LONG, 0, MPI_COMM_WORLD);

    std::map<int, std::pair<double, int>> best{{1, {rank, rank + 2}}};
    MPI_Allreduce(MPI_IN_PLACE, &best[1], 1, MPI_DOUBLE_INT, MPI_MAXLOC, MPI_COMM_WORLD);

    auto waves = std::make_unique<std::complex<double>[]>(2);
    std::array<Derived, 2> bodies{};
    waves[1] = bodies[1].speed = 2;
    MPI_Bcast(waves.get(), 2, MPI_CXX_DOUBLE_COMPLEX, 0, MPI_COMM_WORLD);
    MPI_Bcast(bodies.data(), 4, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    auto shared = std::make_shared<int>(7);
    MPI_Bcast(shared.get(), 1, MPI_INT, 0, MPI_COMM_WORLD);
    printf("%zu %s %ld %d %g %d\n", rows[0].size(), words[0].c_str(), queue.back(), best[1].second, waves[1].real(), *shared);
    MPI_Finalize();
    return 0;
}
