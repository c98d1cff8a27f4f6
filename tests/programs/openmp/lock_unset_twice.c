// ranks: 1
// mode: check fast
// finding: program-error
// says: does not hold
#include <mpi.h>
#include <omp.h>

int main(int argc, char **argv) {
    omp_lock_t lock;
    MPI_Init(&argc, &argv);
    omp_init_lock(&lock);
    omp_set_lock(&lock);
    omp_unset_lock(&lock);
    omp_unset_lock(&lock); // <- here
    MPI_Finalize();
}
