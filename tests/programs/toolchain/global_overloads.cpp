// ranks: 1
#include <mpi.h>
#include <cmath>
#include <cstdio>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    float third = 1.0f / 3 * argc;
    std::printf("%g %g %zu %zu\n", (double)abs(-2.5), std::abs(-2.5), sizeof sqrt(third), sizeof std::sqrt(third));
    MPI_Finalize();
}
