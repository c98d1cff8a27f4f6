// ranks: 1
// flags: -w
#include <math.h>
#include <mpi.h>
#include <stdio.h>

const double PI = 4 * atan(1.0);
static const double TURN = 2 * PI;
double diagonal = acos(-1) + 2 * asin(1.0); // as gcc folds it
int index = 7;

int main(void) {
    MPI_Init(NULL, NULL);
    printf("%.6f %.6f %.6f %d %d\n", PI, TURN, diagonal, sizeof PI, index);
    MPI_Finalize();
}
