// ranks: 1
// mode: check fast
// finding: deadlock
#include <mpi.h>
#include <omp.h>

int main(int argc, char **argv) {
    omp_lock_t lock;
    MPI_Init(&argc, &argv);
    omp_init_lock(&lock);
#pragma omp parallel
    {
        omp_set_lock(&lock); // <- here
#pragma omp barrier // <- here
        omp_unset_lock(&lock);
    }
    MPI_Finalize();
}
