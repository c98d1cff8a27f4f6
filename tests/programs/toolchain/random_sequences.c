// ranks: 2
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

struct item { int key, order; };

static int by_key(const void *a, const void *b) { return ((struct item *)a)->key - ((struct item *)b)->key; }

int main() {
    static int states[5][64];
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    printf("%d\n", rand());
    printf("%.9f\n", drand48());
    struct drand48_data own;
    double drawn;
    srand48_r(rank + 70000, &own);
    drand48_r(&own, &drawn);
    printf("%.9f\n", drawn);
    uint seeds[] = {0, rank + 2, 2147483647, 4000000000u};
    for (int i = 0; i < 4; i++) {
        srandom(seeds[i]);
        for (int skipped = 0; skipped < 100; skipped++) rand();
        printf("%ld %d\n", random(), rand_r(&seeds[i]));
    }
    for (int i = 0; i < 5; i++) {
        initstate(rank + 5, (char *)states[i], i ? 16 << i : 8);
        printf("%ld\n", random());
    }
    setstate((char *)states[1]);
    printf("%ld\n", random());

    struct item items[40];
    for (int i = 0; i < 40; i++) items[i] = (struct item){rand() % 3, i};
    qsort(items, 40, sizeof *items, by_key);
    for (int i = 0; i < 40; i++) printf(" %d", items[i].order);
    MPI_Finalize();
}
