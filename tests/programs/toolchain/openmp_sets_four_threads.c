// ranks: 1
// mode: check fast
// finding: unsupported
// says: thread
#include <mpi.h>
#include <omp.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    omp_set_num_threads(omp_get_max_threads());
    omp_set_num_threads(4); // <- here
    MPI_Finalize();
}
