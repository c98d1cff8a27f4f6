// ranks: 2
// prints: 3 from 1 allocation
#include <mpi.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

static int allocations;

void *operator new(size_t size) { return allocations++, malloc(size); }
void operator delete(void *block) noexcept { free(block); }

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int before = allocations;
    std::vector<int> values(4, 3);
    MPI_Bcast(values.data(), 4, MPI_INT, 0, MPI_COMM_WORLD);
    printf("%d from %d allocation\n", values[3], allocations - before);
    MPI_Finalize();
    return 0;
}
