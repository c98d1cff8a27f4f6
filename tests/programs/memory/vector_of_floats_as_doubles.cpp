// ranks: 2
// finding: buffer-type
// says: weights
// says: MPI_FLOAT
#include <mpi.h>
#include <vector>

template <class T> void share(std::vector<T> &weights) {
    MPI_Bcast(weights.data(), 4, MPI_DOUBLE, 0, MPI_COMM_WORLD); // <- here
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    std::vector<float> weights(8);
    share(weights);
    MPI_Finalize();
    return 0;
}
