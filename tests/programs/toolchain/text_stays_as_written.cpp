// ranks: 1
// Strings, comments and macro arguments that look like code.
#include <cstdio> /* #include <absent>
#pragma omp parallel */
#ifdef ABSENT
#include "absent.h"
#endif
#define TEXT(...) #__VA_ARGS__
#include <mpi.h>

struct Body { double mass = 1.5; };

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int count = argc + 2;
    Body bodies[count];
    std::puts(TEXT(for (i = 0; i < 9; i++) for (j = 0; j < 9; j++) sum += j;));
    std::puts(R"(@x = common global
main() { “quoted” }
#include "absent.h")");
    std::printf("%g\n", bodies[2].mass);
    MPI_Finalize();
}
