/* Work for many ranks. The arguments name it and give its size, and rank 0 prints the seconds that its clock took. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 32, WORK = 1, STOP = 2 };

static int rank, size;

/* Jacobi steps on a block of SIDE x SIDE cells for each rank. */
static double stencil(int steps) {
    int dims[2] = {0, 0}, periods[2] = {0, 0}, up, down, left, right;
    MPI_Comm grid;
    MPI_Datatype column;
    MPI_Dims_create(size, 2, dims);
    MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 0, &grid);
    MPI_Cart_shift(grid, 0, 1, &up, &down);
    MPI_Cart_shift(grid, 1, 1, &left, &right);
    MPI_Type_vector(SIDE, 1, SIDE + 2, MPI_DOUBLE, &column);
    MPI_Type_commit(&column);
    double (*u)[SIDE + 2] = calloc(SIDE + 2, sizeof *u), (*v)[SIDE + 2] = calloc(SIDE + 2, sizeof *v), total = 0;
    u[SIDE / 2][SIDE / 2] = rank;
    for (int step = 0; step < steps; step++) {
        MPI_Sendrecv(&u[1][1], SIDE, MPI_DOUBLE, up, 0, &u[SIDE + 1][1], SIDE, MPI_DOUBLE, down, 0, grid, MPI_STATUS_IGNORE);
        MPI_Sendrecv(&u[SIDE][1], SIDE, MPI_DOUBLE, down, 1, &u[0][1], SIDE, MPI_DOUBLE, up, 1, grid, MPI_STATUS_IGNORE);
        MPI_Sendrecv(&u[1][1], 1, column, left, 2, &u[1][SIDE + 1], 1, column, right, 2, grid, MPI_STATUS_IGNORE);
        MPI_Sendrecv(&u[1][SIDE], 1, column, right, 3, &u[1][0], 1, column, left, 3, grid, MPI_STATUS_IGNORE);
        double change = 0;
        for (int i = 1; i <= SIDE; i++)
            for (int j = 1; j <= SIDE; j++) {
                v[i][j] = (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) / 4;
                change += (v[i][j] - u[i][j]) * (v[i][j] - u[i][j]);
            }
        MPI_Allreduce(&change, &total, 1, MPI_DOUBLE, MPI_SUM, grid);
        double (*old)[SIDE + 2] = u;
        u = v, v = old;
    }
    free(u), free(v);
    MPI_Type_free(&column);
    MPI_Comm_free(&grid);
    return total;
}

/* Rank 0 hands each task to whoever reports next. */
static double farm(int tasks) {
    MPI_Status status;
    double total = 0, result = 0;
    int task = 0;
    for (int next = 0; rank == 0 && next < tasks + size - 1; next++) {
        MPI_Recv(&result, 1, MPI_DOUBLE, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &status);
        MPI_Send(&next, 1, MPI_INT, status.MPI_SOURCE, next < tasks ? WORK : STOP, MPI_COMM_WORLD);
        total += result;
    }
    while (rank > 0) {
        MPI_Send(&result, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
        MPI_Recv(&task, 1, MPI_INT, 0, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
        if (status.MPI_TAG == STOP) break;
        result = 0;
        for (int term = 1; term <= 1000 + task % 7 * 500; term++) result += 1.0 / (term + task);
    }
    return total;
}

/* One call, or a round trip between the first and the last rank, with `count` doubles. */
static void communicate(const char *name, int count) {
    size_t length = strcmp(name, "Alltoall") ? count : (size_t)count * size;
    double *out = calloc(length, sizeof *out), *in = calloc(length, sizeof *in);
    int other = size - 1 - rank, plays = rank == 0 || other == 0;
    if (!strcmp(name, "Alltoall")) MPI_Alltoall(out, count, MPI_DOUBLE, in, count, MPI_DOUBLE, MPI_COMM_WORLD);
    if (!strcmp(name, "Allreduce")) MPI_Allreduce(out, in, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    if (!strcmp(name, "Bcast")) MPI_Bcast(out, count, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    if (!strcmp(name, "ping-pong") && plays) {
        if (rank == 0) MPI_Send(out, count, MPI_DOUBLE, other, 0, MPI_COMM_WORLD);
        MPI_Recv(in, count, MPI_DOUBLE, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (rank != 0) MPI_Send(in, count, MPI_DOUBLE, other, 0, MPI_COMM_WORLD);
    }
    free(out), free(in);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (argc < 3) {
        printf("Hello from rank %d of %d\n", rank, size);
        return MPI_Finalize();
    }
    int amount = atoi(argv[2]);
    double start = MPI_Wtime(), result = 0, longest;
    if (!strcmp(argv[1], "stencil")) result = stencil(amount);
    else if (!strcmp(argv[1], "farm")) result = farm(amount);
    else for (int round = argc > 3 ? atoi(argv[3]) : 1; round > 0; round--) communicate(argv[1], amount);
    double seconds = MPI_Wtime() - start;
    MPI_Reduce(&seconds, &longest, 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
    if (rank == 0) printf("seconds %.9f result %.6g\n", longest, result);
    return MPI_Finalize();
}
