// ranks: 1
// Formats that gcc only warns about, and that glibc prints in its own way.
#include <inttypes.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

#define COUNT 3

int main(void) {
    int values[COUNT], rank;
    long big = 5000000001;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    printf("%d %d %d %s\n", sizeof values, strlen("four"), rank + 7, "after");
    printf("%ld %lu %d %ld\n", COUNT, rank + 9, big, big);
    printf("%*d|\n", strlen("four"), 5);
    printf("%p %10p %p\n", NULL, NULL, (void *)0xbeef);
    printf("%Ld %qd %Lu\n", 1LL << 40, -2LL, 3ULL);
    printf("%.1f%\n", 99.5);
    printf("%Lf %.20Lg %a %" PRId64 "\n", 1.5L, 0.25L, 1.0, INT64_MIN);
    printf("%zu %zu %zu\n", sizeof(clock_t), sizeof(time_t), sizeof((struct timeval){0}.tv_usec));
    MPI_Finalize();
}
