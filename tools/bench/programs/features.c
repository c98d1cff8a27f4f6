/* Uses the feature that the first argument names on two ranks, at the size in the second, and prints the milliseconds. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define EACH(i, count) for (int i = 0; i < (count); i++)

enum { ROUNDS = 100, COLUMNS = 50 };
static int rank, peer, n;
static double *values;
static MPI_Request *requests;

static void exchange(void *data, int count, MPI_Datatype type) {
    MPI_Type_commit(&type);
    EACH(round, ROUNDS) {
        if (round % 2 == rank) MPI_Send(data, count, type, peer, 0, WORLD);
        else MPI_Recv(data, count, type, peer, 0, WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Type_free(&type);
}

static void columns(void) {
    double *matrix = calloc(n * COLUMNS, sizeof *matrix);
    MPI_Datatype column;
    MPI_Request both[2];
    MPI_Type_vector(n, 1, COLUMNS, MPI_DOUBLE, &column);
    MPI_Type_commit(&column);
    EACH(round, ROUNDS) {
        MPI_Irecv(matrix, 1, column, peer, 0, WORLD, &both[0]);
        MPI_Isend(matrix + 1, 1, column, peer, 0, WORLD, &both[1]);
        MPI_Waitall(2, both, MPI_STATUSES_IGNORE);
    }
    MPI_Type_free(&column);
    free(matrix);
}

static void structs(void) {
    struct Particle { int id; double place[3]; char kind; } *all = calloc(n, sizeof *all);
    MPI_Datatype type;
    MPI_Type_create_struct(3, (int[]){1, 3, 1}, (MPI_Aint[]){0, 8, 32}, (MPI_Datatype[]){MPI_INT, MPI_DOUBLE, MPI_CHAR}, &type);
    exchange(all, n, type);
    free(all);
}

static void indexed(void) {
    int *lengths = malloc(n / 4 * sizeof *lengths), *starts = malloc(n / 4 * sizeof *starts);
    MPI_Datatype type;
    EACH(i, n / 4) lengths[i] = 1 + i % 3, starts[i] = 4 * i;
    MPI_Type_indexed(n / 4, lengths, starts, MPI_DOUBLE, &type);
    exchange(values, 1, type);
    free(lengths), free(starts);
}

static void halo(void) {
    EACH(i, n) {
        MPI_Irecv(&values[0], 1, MPI_DOUBLE, peer, 0, WORLD, &requests[0]);
        MPI_Isend(&values[1], 1, MPI_DOUBLE, peer, 0, WORLD, &requests[1]);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
}

static void post_all(void) {
    if (rank == 0) EACH(i, n) MPI_Irecv(&values[i], 1, MPI_DOUBLE, peer, i % 1000, WORLD, &requests[i]);
    MPI_Barrier(WORLD);
    if (rank == 1) EACH(i, n) MPI_Isend(&values[i], 1, MPI_DOUBLE, peer, i % 1000, WORLD, &requests[i]);
}

static void waitall(void) {
    post_all();
    MPI_Waitall(n, requests, MPI_STATUSES_IGNORE);
}

static void waitany(void) {
    int index;
    post_all();
    EACH(i, n) MPI_Waitany(n, requests, &index, MPI_STATUS_IGNORE);
}

static void testsome(void) {
    int *indices = malloc(n * sizeof *indices), count = 0;
    post_all();
    while (count != MPI_UNDEFINED) MPI_Testsome(n, requests, &count, indices, MPI_STATUSES_IGNORE);
    free(indices);
}

static void wildcards(void) {
    EACH(i, n) MPI_Send(&values[i], 1, MPI_DOUBLE, rank ? 0 : MPI_PROC_NULL, i % 1000, WORLD);
    if (rank == 0) EACH(i, n) MPI_Recv(&values[i], 1, MPI_DOUBLE, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
}

static void reductions(void) { EACH(i, n) MPI_Allreduce(&values[0], &values[1], 1, MPI_DOUBLE, MPI_SUM, WORLD); }

static void printing(void) { EACH(i, n) printf("rank %d, step %d: %f\n", rank, i, i / 7.0); }

static void text_file(void) {
    FILE *file = fopen(rank ? "one.txt" : "zero.txt", "w+");
    EACH(i, n) fprintf(file, "%d %f\n", i, i / 7.0);
    rewind(file);
    EACH(i, n) if (fscanf(file, "%*d %lf", &values[i]) != 1) abort();
    fclose(file);
}

static void binary_file(void) {
    FILE *file = fopen(rank ? "one.bin" : "zero.bin", "w+b");
    EACH(i, n) fwrite(&values[i], sizeof *values, 1, file);
    rewind(file);
    EACH(i, n) if (fread(&values[i], sizeof *values, 1, file) != 1) abort();
    fclose(file);
}

static MPI_File opened(void) {
    MPI_File file;
    MPI_File_open(WORLD, "shared.bin", MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);
    return file;
}

static void file_records(void) {
    MPI_File file = opened();
    EACH(i, n) MPI_File_write_at(file, (rank * n + i) * sizeof *values, &values[i], 1, MPI_DOUBLE, MPI_STATUS_IGNORE);
    EACH(i, n) MPI_File_read_at(file, (rank * n + i) * sizeof *values, &values[i], 1, MPI_DOUBLE, MPI_STATUS_IGNORE);
    MPI_File_close(&file);
}

static void file_view(void) {
    MPI_File file = opened();
    MPI_Datatype stripes;
    MPI_Type_vector(n / 10, 10, 20, MPI_DOUBLE, &stripes);
    MPI_Type_commit(&stripes);
    MPI_File_set_view(file, rank * 10 * sizeof *values, MPI_DOUBLE, stripes, "native", MPI_INFO_NULL);
    MPI_File_write_at_all(file, 0, values, n, MPI_DOUBLE, MPI_STATUS_IGNORE);
    MPI_File_read_at_all(file, 0, values, n, MPI_DOUBLE, MPI_STATUS_IGNORE);
    MPI_Type_free(&stripes);
    MPI_File_close(&file);
}

static MPI_Win window(void) {
    double *memory;
    MPI_Win win;
    MPI_Win_allocate(n * sizeof *memory, sizeof *memory, MPI_INFO_NULL, WORLD, &memory, &win);
    return win;
}

static void puts_in_fence(void) {
    MPI_Win win = window();
    MPI_Win_fence(0, win);
    EACH(i, n) MPI_Put(&values[i], 1, MPI_DOUBLE, peer, i, 1, MPI_DOUBLE, win);
    MPI_Win_fence(0, win);
    MPI_Win_free(&win);
}

static void counter(void) {
    MPI_Win win = window();
    EACH(i, n) {
        MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win);
        MPI_Fetch_and_op(&values[0], &values[1], MPI_DOUBLE, 0, 0, MPI_SUM, win);
        MPI_Win_unlock(0, win);
    }
    MPI_Win_free(&win);
}

#define FEATURE(name) {#name, name}
static const struct { const char *name; void (*use)(void); } FEATURES[] = {
    FEATURE(columns), FEATURE(structs), FEATURE(indexed), FEATURE(halo), FEATURE(waitall), FEATURE(waitany),
    FEATURE(testsome), FEATURE(wildcards), FEATURE(reductions), FEATURE(printing), FEATURE(text_file),
    FEATURE(binary_file), FEATURE(file_records), FEATURE(file_view), FEATURE(puts_in_fence), FEATURE(counter),
};

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    peer = 1 - rank, n = atoi(argv[2]);
    values = calloc(n, sizeof *values), requests = calloc(n, sizeof *requests);
    MPI_Barrier(WORLD);
    double started = MPI_Wtime();
    EACH(i, sizeof FEATURES / sizeof *FEATURES) if (!strcmp(FEATURES[i].name, argv[1])) FEATURES[i].use();
    MPI_Barrier(WORLD);
    if (rank == 0) printf("\ntook %f ms\n", (MPI_Wtime() - started) * 1e3);
    free(values), free(requests);
    return MPI_Finalize();
}
