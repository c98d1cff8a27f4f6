// ranks: 4
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int rank, unit, done = 0, value, received = -1;
    double *mine, *all, sum = 0;
    MPI_Aint size, address, addresses[4];
    MPI_Comm node;
    MPI_Group world, before, after;
    MPI_Win shared, dynamic;
    MPI_Init(&argc, &argv);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &rank);
    MPI_Win_allocate_shared(rank * sizeof(double), sizeof(double), MPI_INFO_NULL, node, &mine, &shared);
    MPI_Win_shared_query(shared, MPI_PROC_NULL, &size, &unit, &all);
    MPI_Win_lock_all(MPI_MODE_NOCHECK, shared);
    for (int index = 0; index < rank; index++) mine[index] = rank + index / 4.0;
    MPI_Win_sync(shared);
    MPI_Barrier(node);
    MPI_Win_sync(shared);
    for (int index = 0; index < 6; index++) sum += all[index];
    MPI_Barrier(node);
    MPI_Accumulate(&sum, 1, MPI_DOUBLE, 3, 2, 1, MPI_DOUBLE, MPI_SUM, shared);
    MPI_Win_unlock_all(shared);
    MPI_Barrier(node);
    printf("first part %ld, sum %g, last %g\n", (long)size, sum, all[5]);
    MPI_Win_free(&shared);

    MPI_Win_create_dynamic(MPI_INFO_NULL, node, &dynamic);
    MPI_Win_attach(dynamic, &received, sizeof received);
    MPI_Get_address(&received, &address);
    MPI_Allgather(&address, 1, MPI_AINT, addresses, 1, MPI_AINT, node);
    MPI_Win_get_group(dynamic, &world);
    int left = (rank + 3) % 4, right = (rank + 1) % 4;
    MPI_Group_incl(world, 1, &left, &before);
    MPI_Group_incl(world, 1, &right, &after);
    MPI_Win_post(before, 0, dynamic);
    MPI_Win_start(after, 0, dynamic);
    value = 10 * rank;
    MPI_Put(&value, 1, MPI_INT, right, addresses[right], 1, MPI_INT, dynamic);
    MPI_Win_complete(dynamic);
    while (!done) MPI_Win_test(dynamic, &done);
    printf("received %d\n", received);
    MPI_Win_detach(dynamic, &received);
    MPI_Win_free(&dynamic);
    MPI_Finalize();
}
