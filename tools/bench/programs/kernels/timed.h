/* What surrounds each kernel. They stand inside main, where students put them. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

/* Makes the module one that the browser has not optimised yet. */
volatile int edit = EDIT;
static double started;

static void start(void) {
    MPI_Init(NULL, NULL);
    started = MPI_Wtime() + 0 * edit;
}

/* Prints the milliseconds, and every bit of the result. */
static int finish(double result) {
    printf("%f %a\n", (MPI_Wtime() - started) * 1e3, result);
    return MPI_Finalize();
}
