// ranks: 2
// with: include/shape.h include/sides.inc area.c helper.c
// flags: -O2 -Wall -DSCALE=10 -std=c++17 -lm
#define UNIT "cm"
#include <iostream>
#include <mpi.h>
#include "shape.h"

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    std::cout << area(SIDES) << unit << ' ' << __cplusplus << ' ' << __FILE__ << ':' << __LINE__ << '\n';
    MPI_Finalize();
}
