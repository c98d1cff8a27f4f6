// ranks: 3
// The same cells are written and read again and again, and something else orders them each time.
#include <mpi.h>
#include <stdio.h>

enum { DATA = 0, FLAG = 4, MUTEX, TOTAL, LARGE = 40000 };
static int rank, size;
static volatile int *cells;
static MPI_Win window;

static void put(int value, int target) {
    int values[4] = {value, value, value, value};
    MPI_Put(values, 4, MPI_INT, target, DATA, 4, MPI_INT, window);
    MPI_Win_flush(target, window);
}

static int get(int target) {
    int values[4];
    MPI_Get(values, 4, MPI_INT, target, DATA, 4, MPI_INT, window);
    MPI_Win_flush_local(target, window);
    return values[3];
}

static int atomically(MPI_Op op, int value, int target, int cell) {
    int old;
    MPI_Fetch_and_op(&value, &old, MPI_INT, target, cell, op, window);
    MPI_Win_flush(target, window);
    return old;
}

// A token goes round. Each rank waits for a flag in its own window, and clears it.
static void pass_by_flags(int rounds) {
    for (int round = 0, one = 1, next = (rank + 1) % size; round < rounds; round++) {
        if (rank > 0 || round > 0) {
            for (int found; !cells[FLAG]; MPI_Win_sync(window)) MPI_Iprobe(0, 9, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
            cells[FLAG] = 0;
        }
        put(cells[DATA] + 1, next);
        MPI_Put(&one, 1, MPI_INT, next, FLAG, 1, MPI_INT, window);
        MPI_Win_flush(next, window);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Win_sync(window);
    printf("flags %d\n", cells[DATA]);
    cells[FLAG] = 0;
    MPI_Win_sync(window);
    MPI_Barrier(MPI_COMM_WORLD);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Win_allocate(LARGE * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &cells, &window);
    for (int cell = 0; cell <= TOTAL; cell++) cells[cell] = 0;
    MPI_Win_lock_all(0, window);
    MPI_Win_sync(window);
    MPI_Barrier(MPI_COMM_WORLD);
    pass_by_flags(3);

    // A mutex made of an atomic.
    for (int round = 0; round < 3; round++) {
        while (atomically(MPI_REPLACE, 1, 0, MUTEX)) {}
        put(get(0) + 10, 0);
        atomically(MPI_REPLACE, 0, 0, MUTEX);
    }
    MPI_Barrier(MPI_COMM_WORLD);

    // A synchronous send tells the sender that the receiver has come this far, and a probe the reverse.
    if (rank == 1) put(get(0) + 100, 0), MPI_Recv(NULL, 0, MPI_INT, 2, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 2) {
        MPI_Ssend(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
        put(get(0) + 100, 0);
        MPI_Send(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD);
    }
    if (rank == 0) {
        MPI_Probe(2, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Win_sync(window);
        printf("messages %d\n", cells[DATA]);
        MPI_Recv(NULL, 0, MPI_INT, 2, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Barrier(MPI_COMM_WORLD);

    // So many stores that the lab stops watching them all.
    for (int cell = TOTAL; cell < LARGE; cell++) cells[cell] = cell;
    pass_by_flags(5);
    MPI_Win_unlock_all(window);

    // Each rank fetches into its own window while the others read another part of it.
    MPI_Win_fence(0, window);
    for (int round = 0; round < 6; round++) {
        MPI_Get((int *)cells + 10 + (round + 1) % 2, 1, MPI_INT, (rank + 1) % size, 10 + round % 2, 1, MPI_INT, window);
        MPI_Win_fence(0, window);
        cells[10 + (round + 1) % 2] += rank;
        MPI_Win_fence(0, window);
    }
    printf("fences %d\n", cells[10]);
    MPI_Win_free(&window);
    MPI_Finalize();
}
