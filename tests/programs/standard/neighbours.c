// ranks: 6
// Cartesian and graph topologies, and the collectives among neighbours.
#include <mpi.h>
#include <stdio.h>

static void show(const char *what, const int *values, int count) {
    printf("%s:", what);
    for (int i = 0; i < count; i++) printf(" %d", values[i]);
    printf("\n");
}

int main(int argc, char **argv) {
    int rank, dims[3] = {0}, wraps[2] = {1, 0}, keep[2] = {0, 1}, out[4], in[4] = {-1, -1, -1, -1}, far[2] = {-4, 1}, numbers[4];
    MPI_Comm grid, row, star, ring;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Dims_create(60, 3, dims);
    show("dims", dims, 3);
    for (int i = 0; i < 4; i++) out[i] = 10 * rank + i;

    MPI_Cart_create(MPI_COMM_WORLD, 2, (int[]){3, 2}, wraps, 0, &grid);
    MPI_Neighbor_alltoall(out, 1, MPI_INT, in, 1, MPI_INT, grid);
    show("halo", in, 4);
    MPI_Cart_sub(grid, keep, &row);
    MPI_Cart_get(row, 1, &numbers[0], &numbers[1], &numbers[2]);
    MPI_Cart_rank(grid, far, &numbers[3]);
    show("row", numbers, 4);

    MPI_Graph_create(MPI_COMM_WORLD, 4, (int[]){3, 4, 5, 6}, (int[]){3, 1, 2, 0, 0, 0}, 0, &star);
    if (star != MPI_COMM_NULL) {
        MPI_Graph_neighbors_count(star, rank, &numbers[0]);
        MPI_Neighbor_allgather(out, 1, MPI_INT, in, 1, MPI_INT, star);
        show("star", in, numbers[0]);
        MPI_Comm_free(&star);
    }

    MPI_Dist_graph_create(MPI_COMM_WORLD, 1, &rank, (int[]){1}, (int[]){(rank + 2) % 6}, &out[1], MPI_INFO_NULL, 0, &ring);
    MPI_Dist_graph_neighbors(ring, 1, &numbers[0], &numbers[1], 1, &numbers[2], &numbers[3]);
    show("edges", numbers, 4);
    MPI_Neighbor_alltoallv(out, (int[]){2}, (int[]){1}, MPI_INT, in, (int[]){2}, (int[]){2}, MPI_INT, ring);
    show("ring", in + 2, 2);
    MPI_Comm_free(&ring);
    MPI_Comm_free(&row);
    MPI_Comm_free(&grid);
    MPI_Finalize();
    return 0;
}
