// ranks: 2
// prints: hello hello hello
// The text of a short string lies inside the object itself.
#include <iostream>
#include <mpi.h>
#include <string>
#include <vector>

static void share(void *text) { MPI_Bcast(text, 5, MPI_CHAR, 0, MPI_COMM_WORLD); }

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    std::string first = rank == 0 ? "hello" : ".....", second = first;
    std::vector<std::string> many(2, first);
    MPI_Bcast(&first[0], 5, MPI_CHAR, 0, MPI_COMM_WORLD);
    if (rank == 0) MPI_Send(second.c_str(), second.size() + 1, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
    else MPI_Recv(second.data(), 6, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    share(many[1].data());
    if (rank == 1) std::cout << first << ' ' << second << ' ' << many[1] << '\n';
    MPI_Finalize();
}
