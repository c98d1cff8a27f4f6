// ranks: 3
#include <filesystem>
#include <fstream>
#include <iostream>
#include <mpi.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) std::filesystem::create_directories("out/logs");
    for (int turn = 0; turn < 3; turn++) {
        MPI_Barrier(MPI_COMM_WORLD);
        std::ofstream log("out/logs/all.txt", std::ios::app);
        for (int line = 0; turn == rank && line < 20000; line++) log << rank * 20000 + line << std::endl;
    }
    MPI_Barrier(MPI_COMM_WORLD);
    std::ifstream log("out/logs/all.txt");
    long in_order = 0;
    for (long number; log >> number && number == in_order;) in_order++;
    std::cout << in_order << " lines, " << std::filesystem::file_size("out/logs/all.txt") << " bytes\n";
    for (auto &entry : std::filesystem::recursive_directory_iterator("out")) std::cout << entry.path().string() << '\n';
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) std::cout << std::filesystem::remove_all("out") << " removed\n";
    MPI_Finalize();
}
