// ranks: 3
// prints: saw all four
// Rank 0 sees each flag only if its loop lets the others' accesses in. None of the loops is a deadlock.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
    int rank, one = 1, found;
    volatile int *flags;
    MPI_Win window;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Win_allocate(4 * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &flags, &window);
    for (int flag = 0; flag < 4; flag++) flags[flag] = 0;
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
        for (int seen = 0; !seen; MPI_Win_unlock(0, window)) {
            MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
            seen = flags[0];
        }
        MPI_Win_lock_all(0, window);
        while (!flags[1]) MPI_Win_sync(window);
        while (!flags[2]) MPI_Win_flush_all(window);
        while (!flags[3]) MPI_Iprobe(2, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
        MPI_Win_unlock_all(window);
        puts("saw all four");
        MPI_Send(&one, 1, MPI_INT, 2, 0, MPI_COMM_WORLD);
    } else if (rank == 1) {
        for (int flag = 0; flag < 4; flag++) {
            usleep(flag == 3 ? 700000 : 20000);
            MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window);
            MPI_Put(&one, 1, MPI_INT, 0, flag, 1, MPI_INT, window);
            MPI_Win_unlock(0, window);
        }
    } else {
        MPI_Recv(&one, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Win_free(&window);
    MPI_Finalize();
}
