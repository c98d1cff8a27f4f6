// ranks: 1
// mode: check fast
// finding: unsupported
// says: thread
#include <mpi.h>
#include <thread>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    std::thread worker([] {}); // <- here
    worker.join();
    MPI_Finalize();
}
