// ranks: 2
// finding: program-error
// says: marks
// prints: caught
#include <mpi.h>
#include <cstdio>
#include <string>

static int parse(const char *text) {
    char copy[300];
    snprintf(copy, sizeof copy, "%s", text);
    return std::stoi(copy);
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int marks[3] = {0};
    try {
        parse("x");
    } catch (const std::exception &) {
        puts("caught");
    }
    parse("1");
    marks[rank + 2] = 1; // <- here
    MPI_Finalize();
    return 0;
}
