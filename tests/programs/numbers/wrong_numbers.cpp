// ranks: 2
// finding: unset-value
// finding: overflow
// note: misunderstanding
// on-each-line: unset-value|overflow|misunderstanding
#include <mpi.h>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>

struct Body {
    double mass, speed;
    Body() : mass(1) {}
};

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    std::mt19937 engine(42); // <- here
    std::uniform_real_distribution<double> uniform;
    double sum = 0, total;
    for (int i = 0; i < 100; i++) sum += uniform(engine);
    MPI_Allreduce(&sum, &total, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    int *cells = new int[10];
    std::cout << std::accumulate(cells, cells + 10, 0) << "\n"; // <- here
    Body body;
    std::vector<Body> bodies;
    bodies.reserve(4);
    bodies.push_back(body);
    std::cout << bodies[0].mass << "\n";
    std::cout << bodies[0].speed << "\n"; // <- here
    std::vector<int> large(3, 1000000000);
    std::cout << std::accumulate(large.begin(), large.end(), 0) << "\n"; // <- here
    MPI_Finalize();
}
