// ranks: 1
// finding: buffer-type
// says: word
#include <mpi.h>
#include <string>

int main(int argc, char **argv) {
    std::string word = "hello";
    MPI_Init(&argc, &argv);
    MPI_Bcast(&word, 5, MPI_CHAR, 0, MPI_COMM_WORLD); // <- here
    MPI_Finalize();
}
