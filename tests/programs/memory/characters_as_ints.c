// ranks: 1
// finding: buffer-too-small
// says: MPI_CHAR
#include <mpi.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    char word[6] = "hello";
    MPI_Bcast(word, 6, MPI_INT, 0, MPI_COMM_WORLD); // <- here
    MPI_Finalize();
}
