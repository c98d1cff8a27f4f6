// ranks: 2
// finding: buffer-too-small
// says: values
// says: resize
#include <mpi.h>
#include <vector>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    std::vector<double> values;
    values.reserve(4);
    MPI_Bcast(values.data(), 4, MPI_DOUBLE, 0, MPI_COMM_WORLD); // <- here
    MPI_Finalize();
    return 0;
}
