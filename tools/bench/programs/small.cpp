// small.c in C++.
#include <iostream>
#include <mpi.h>
#include <vector>

int main(int argc, char **argv) {
    int rank, size, mine, total;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    std::vector<int> values(size);
    for (int i = 0; i < size; i++) values[i] = i + EDIT;
    MPI_Scatter(values.data(), 1, MPI_INT, &mine, 1, MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Reduce(&mine, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) std::cout << "total " << total << "\n";
    MPI_Finalize();
    return 0;
}
