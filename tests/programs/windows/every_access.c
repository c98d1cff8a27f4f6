// ranks: 3
#include <mpi.h>
#include <stdio.h>

static int forget(MPI_Win window, int key, void *value, void *state) { return printf("deleted %s\n", (char *)value), MPI_SUCCESS; }

int main(int argc, char **argv) {
    int rank, *grid, column[3], old[3], key, found, *unit, class;
    MPI_Aint *size;
    MPI_Win window;
    MPI_Datatype strided;
    MPI_Request requests[2];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int next = (rank + 1) % 3, mine[3] = {rank + 1, rank + 11, rank + 21};
    MPI_Type_vector(3, 1, 4, MPI_INT, &strided);
    MPI_Type_commit(&strided);
    MPI_Win_allocate(12 * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &grid, &window);
    for (int cell = 0; cell < 12; cell++) grid[cell] = 100 * rank + cell;

    MPI_Win_fence(MPI_MODE_NOPRECEDE, window);
    MPI_Put(mine, 3, MPI_INT, next, 0, 1, strided, window);
    MPI_Get(column, 3, MPI_INT, next, 1, 1, strided, window);
    MPI_Accumulate(mine, 3, MPI_INT, 0, 2, 1, strided, MPI_PROD, window);
    MPI_Put(mine, 3, MPI_INT, MPI_PROC_NULL, 99, 3, MPI_INT, window);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
    printf("got %d %d %d\n", column[0], column[1], column[2]);
    MPI_Barrier(MPI_COMM_WORLD);

    MPI_Win_lock_all(0, window);
    MPI_Rget_accumulate(mine, 3, MPI_INT, old, 3, MPI_INT, next, 3, 1, strided, MPI_REPLACE, window, &requests[0]);
    MPI_Rget(column, 3, MPI_INT, next, 0, 1, strided, window, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    printf("replaced %d %d %d\n", old[0], old[1], old[2]);
    for (int attempt = 0; attempt < 2; attempt++) {
        int wanted = -1 - attempt;
        MPI_Compare_and_swap(&wanted, &mine[0], &old[attempt], MPI_INT, next, 3, window);
        MPI_Win_flush_local(next, window);
    }
    MPI_Fetch_and_op(NULL, &old[2], MPI_INT, next, 3, MPI_NO_OP, window);
    MPI_Win_unlock_all(window);
    printf("swapped %d %d %d beside %d %d %d\n", old[0], old[1], old[2], column[0], column[1], column[2]);
    MPI_Barrier(MPI_COMM_WORLD);
    for (int cell = 0; cell < 12; cell++) printf("%d%c", grid[cell], cell == 11 ? '\n' : ' ');

    MPI_Win_get_attr(window, MPI_WIN_SIZE, &size, &found);
    MPI_Win_get_attr(window, MPI_WIN_DISP_UNIT, &unit, &found);
    MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
    MPI_Error_class(MPI_Win_lock(MPI_LOCK_SHARED, 3, 0, window), &class);
    printf("%ld bytes in units of %d, %s\n", (long)*size, *unit, class == MPI_ERR_RANK ? "no rank 3" : "?");
    MPI_Win_create_keyval(MPI_WIN_NULL_COPY_FN, forget, &key, NULL);
    MPI_Win_set_attr(window, key, "label");
    MPI_Win_free(&window);
    MPI_Type_free(&strided);
    MPI_Finalize();
}
