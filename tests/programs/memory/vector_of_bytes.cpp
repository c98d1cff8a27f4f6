// ranks: 2
#include <mpi.h>
#include <array>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <vector>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    std::vector<std::byte> bytes(2 * sizeof(double));
    std::array<std::byte, sizeof(int)> few;
    double values[] = {1.5, 2.5 + rank};
    std::memcpy(bytes.data(), values, sizeof values);
    std::memcpy(few.data(), &rank, sizeof rank);
    MPI_Bcast(bytes.data(), 2, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    MPI_Bcast(few.data(), 1, MPI_INT, 1, MPI_COMM_WORLD);
    std::memcpy(values, bytes.data(), sizeof values);
    std::printf("%g %d\n", values[1], int(few[0]));
    MPI_Finalize();
}
