// ranks: 4
// no-note: unset-value
// no-note: misunderstanding
// no-note: buffer-type
// note: overflow
// buffer: {"call": "MPI_Bcast", "rank": 1, "role": "recv", "name": "half", "before": [null, null], "after": [4, null]}
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Row { int length; double *values; };
struct Bits { unsigned low : 3, high : 20; long wide : 40; };
union Either { char letter; double number; };

static int ignores(int unused, int used) { return used; }

int main(int argc, char **argv) {
    int rank, half[2];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) half[0] = 4;
    MPI_Bcast(half, 2, MPI_INT, 0, MPI_COMM_WORLD);

    // Whatever marks an unset word, a program may compute the same bits: these are all words that have their form.
    unsigned *words = malloc(0x4000 * sizeof *words), *arrived = malloc(0x4000 * sizeof *words), digest = 0;
    for (unsigned i = 0, bits; i < 0x4000; i++) bits = 0x8080 | (i & 0x7f) | i >> 7 << 8, words[i] = bits | (bits ^ 0x3535) << 16;
    MPI_Sendrecv(words, 0x4000, MPI_UNSIGNED, rank ^ 1, 0, arrived, 0x4000, MPI_UNSIGNED, rank ^ 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    unsigned *by_bytes = malloc(0x4000 * sizeof *words);
    for (int i = 0; i < 4 * 0x4000; i++) ((char *)by_bytes)[i] = ((char *)words)[i];
    for (int i = 0; i < 0x4000; i++) digest = digest * 31 + words[i] + arrived[i] + by_bytes[i];

    struct Bits bits;
    union Either either, other;
    int never, *only_on_root, mine;
    bits.low = 5, bits.wide = -3, either.letter = 'e', other = either;
    if (rank == 0) only_on_root = calloc(4, sizeof(int));
    MPI_Scatter(only_on_root, 1, MPI_INT, &mine, 1, MPI_INT, 0, MPI_COMM_WORLD);
    printf("%d %u %d %ld %c %d\n", half[0], digest, bits.low, (long)bits.wide, other.letter, ignores(never, mine));

    // The pointer arrives too, and is replaced.
    struct Row row;
    if (rank == 0) row = (struct Row){2, calloc(2, sizeof(double))};
    MPI_Bcast(&row, sizeof row, MPI_BYTE, 0, MPI_COMM_WORLD);
    if (rank != 0 && row.values != NULL) row.values = malloc(row.length * sizeof(double));
    MPI_Bcast(row.values, row.length, MPI_DOUBLE, 0, MPI_COMM_WORLD);

    // Partial sums may wrap, but the whole fits.
    int balance = rank < 2 ? 2000000000 : -2000000000, state = rank + 1;
    MPI_Allreduce(MPI_IN_PLACE, &balance, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    for (int i = 0; i < 10; i++) state = state * 1103515245 + 12345; // <- here

    // All ranks build the same data, and each works on its own part.
    int data[400], count = 100, sum = 0;
    srand(7);
    for (int i = 0; i < 400; i++) data[i] = rand() % 1000;
    for (int i = 0; i < count; i++) sum += data[rank * count + i];
    MPI_Allreduce(MPI_IN_PLACE, &count, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    printf("%g %d %d %d %d\n", row.values[1], balance, state, count, sum);
    MPI_Finalize();
}
