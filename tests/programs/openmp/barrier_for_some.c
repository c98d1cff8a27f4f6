// ranks: 1
// mode: check fast
// finding: deadlock
// says: threads 1, 3 wait
#include <mpi.h>
#include <omp.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
#pragma omp parallel
    if (omp_get_thread_num() % 2) {
#pragma omp barrier // <- here
    }
    MPI_Finalize();
}
