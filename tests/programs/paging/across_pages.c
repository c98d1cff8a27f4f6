// Values, copies and messages that lie across the borders of pages arrive whole, and no rank sees another's bytes.
// ranks: 50
// prints: with 0 wrong
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 1 << 14, SIZE = 5 * PAGE };

#define ACROSS(type)                                                                                                   \
    for (int before = 1; before < (int)sizeof(type); before++) {                                                       \
        struct __attribute__((packed)) { volatile type value; } *cell = (void *)(border - before);                     \
        type value = (type)(0x0023456789abcdefLL * (rank + before)), seen;                                             \
        cell->value = value;                                                                                           \
        for (size_t i = 0; i < sizeof seen; i++) ((char *)&seen)[i] = ((volatile char *)cell)[i];                      \
        wrong += (seen != value) + (cell->value != value);                                                             \
    }

static int table[3 * PAGE] = {[0] = 1, [PAGE + 1] = 2, [3 * PAGE - 1] = 3};

static unsigned char pattern(int rank, int i) { return (rank * 31 + i * 7 + i / 251) & 255; }

int main(int argc, char **argv) {
    int rank, size, wrong = 0, all;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    unsigned char *bytes = aligned_alloc(PAGE, SIZE), *border = bytes + PAGE, *other = calloc(SIZE, 1);
    wrong += table[argc - 1] + table[PAGE + argc] + table[3 * PAGE - argc] != 6;
    memset(bytes, 0, SIZE);
    ACROSS(short) ACROSS(int) ACROSS(float) ACROSS(double) ACROSS(unsigned long)

    // The same load sees a page before and after its first store, and after it is filled anew.
    volatile unsigned char *cell = other + 2 * PAGE;
    for (int step = 0; step < 4; step++) {
        wrong += *cell != (step ? rank + step : 0);
        if (step == 2) *cell = rank + step + 1;
        else memset(other, rank + step + 1, SIZE);
    }

    for (int i = 0; i < SIZE; i++) bytes[i] = pattern(rank, i);
    memmove(bytes + 3, bytes, SIZE - 3);
    memmove(bytes, bytes + 8, SIZE - 8);
    // Fast mode does this with vectors.
    for (int i = 0; i < SIZE - 16; i++) other[i + 1] = bytes[i + 3] + 1;
    int left = (rank + size - 1) % size;
    MPI_Sendrecv(other + 1, SIZE - 16, MPI_BYTE, (rank + 1) % size, 0, bytes + 9, SIZE - 16, MPI_BYTE, left, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    for (int i = 0; i < SIZE - 16; i++) wrong += bytes[i + 9] != (unsigned char)(pattern(left, i + 8) + 1);

    MPI_Reduce(&wrong, &all, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) printf("with %d wrong\n", all);
    MPI_Finalize();
}
