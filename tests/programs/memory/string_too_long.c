// ranks: 2
// finding: program-error
// says: word
#include <mpi.h>
#include <string.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    char word[5];
    strcpy(word, argv[0]); // <- here
    MPI_Finalize();
    return 0;
}
