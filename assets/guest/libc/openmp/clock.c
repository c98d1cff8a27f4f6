// OpenMP's clock. It stands alone, because programs without threads use it too.
#include "../lab.h"
#include <omp.h>

double omp_get_wtime(void) { return mpilab_clock() - mpilab_started; }
double omp_get_wtick(void) { return 1e-6; }
