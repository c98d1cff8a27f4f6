// ranks: 5
// Collectives between the two groups of an intercommunicator, and the communicators made from one.
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int rank, local, others, value, all[3] = {0}, swapped[3] = {0}, sum = 0, piece[3] = {0}, merged_rank, split_size = 0, triple_rank = -1;
    MPI_Comm half, across, merged, split, triple;
    MPI_Group world, evens;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int low = rank < 2, data[6] = {rank, 10 + rank, 20 + rank, 30 + rank, 40 + rank, 50 + rank};
    MPI_Comm_split(MPI_COMM_WORLD, low, rank, &half);
    MPI_Intercomm_create(half, 1, MPI_COMM_WORLD, low ? 3 : 1, 4, &across);
    MPI_Comm_rank(across, &local);
    MPI_Comm_remote_size(across, &others);

    int root = low ? 2 : local == 2 ? MPI_ROOT : MPI_PROC_NULL;
    value = rank;
    MPI_Bcast(&value, 1, MPI_INT, root, across);
    MPI_Reduce(&data[1], &sum, 1, MPI_INT, MPI_SUM, root, across);
    MPI_Allgather(&rank, 1, MPI_INT, all, 1, MPI_INT, across);
    MPI_Alltoall(data, 1, MPI_INT, swapped, 1, MPI_INT, across);
    MPI_Reduce_scatter_block(data, piece, low ? 3 : 2, MPI_INT, MPI_MAX, across);
    printf("%d others, %d %d | %d %d %d | %d %d %d | %d %d %d\n", others, value, sum, all[0], all[1], all[2], swapped[0], swapped[1],
           swapped[2], piece[0], piece[1], piece[2]);

    MPI_Intercomm_merge(across, low, &merged);
    MPI_Comm_rank(merged, &merged_rank);
    MPI_Comm_split(across, local, 0, &split);
    if (split != MPI_COMM_NULL) MPI_Comm_remote_size(split, &split_size), MPI_Comm_free(&split);
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_range_incl(world, 1, (int[][3]){{4, 0, -2}}, &evens);
    if (rank % 2 == 0) {
        MPI_Comm_create_group(MPI_COMM_WORLD, evens, 0, &triple);
        MPI_Comm_rank(triple, &triple_rank);
        MPI_Comm_free(&triple);
    }
    printf("merged %d, split %d, triple %d\n", merged_rank, split_size, triple_rank);
    MPI_Group_free(&evens);
    MPI_Group_free(&world);
    MPI_Comm_free(&merged);
    MPI_Comm_free(&across);
    MPI_Comm_free(&half);
    MPI_Finalize();
    return 0;
}
