// ranks: 2
// Seeded random datatypes, nested three deep: their sizes, bounds and envelopes, and the bytes that they move.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned long state = 2027;

static int between(int low, int high) {
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    return low + (int)((state >> 33) % (high - low + 1));
}

static void release(MPI_Datatype type) {
    int integers, addresses, types, combiner;
    MPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner);
    if (combiner != MPI_COMBINER_NAMED) MPI_Type_free(&type);
}

/* Blocks never overlap, so that the type can also receive. MPICH pads a struct of derived types in its own way. */
static MPI_Datatype random_type(int depth) {
    MPI_Datatype basics[] = {MPI_CHAR, MPI_SHORT, MPI_INT, MPI_FLOAT, MPI_LONG, MPI_DOUBLE}, made, fields[3];
    int lengths[3], starts[3], next = 0, count = between(1, 3);
    MPI_Aint offsets[3], lower, extent;
    if (depth == 0 && between(0, 2)) return basics[between(0, 5)];
    for (int i = 0; i < 3; i++) {
        starts[i] = next + between(0, 2);
        lengths[i] = between(1, 3);
        next = starts[i] + lengths[i];
    }
    if (depth == 0) {
        for (int i = 0; i < 3; i++) fields[i] = basics[between(0, 5)], offsets[i] = 8 * starts[i];
        MPI_Type_create_struct(count, lengths, offsets, fields, &made);
        return made;
    }
    MPI_Datatype inner = random_type(depth - 1);
    MPI_Type_get_extent(inner, &lower, &extent);
    for (int i = 0; i < 3; i++) offsets[i] = starts[2 - i] * extent;
    int sizes[2] = {starts[0] + lengths[0] + 1, starts[1] + lengths[1]}, grid[2] = {2, 2};
    int distributions[2] = {MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC}, blocks[2] = {MPI_DISTRIBUTE_DFLT_DARG, count % 2 + 1};
    int order = between(0, 1) ? MPI_ORDER_C : MPI_ORDER_FORTRAN, whole[2] = {lengths[0] + 3, lengths[1] + 3};
    switch (between(0, 8)) {
    case 0: MPI_Type_contiguous(count, inner, &made); break;
    case 1: MPI_Type_vector(count, lengths[0], lengths[0] + starts[0], inner, &made); break;
    case 2: MPI_Type_create_hvector(count, lengths[0], -(lengths[0] + starts[0]) * extent, inner, &made); break;
    case 3: MPI_Type_indexed(count, lengths, starts, inner, &made); break;
    case 4: MPI_Type_create_indexed_block(count, 1, starts, inner, &made); break;
    case 5: MPI_Type_create_hindexed_block(count, 1, offsets, inner, &made); break;
    case 6: MPI_Type_create_resized(inner, lower - 8 * starts[0], extent + 8 * next, &made); break;
    case 7: MPI_Type_create_subarray(2, sizes, lengths, starts, order, inner, &made); break;
    default: MPI_Type_create_darray(4, between(0, 3), 2, whole, distributions, blocks, grid, order, inner, &made);
    }
    release(inner);
    return made;
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int round = 0; round < 300; round++) {
        int size, integers, addresses, types, combiner, elements;
        MPI_Aint lower, extent, true_lower, true_extent;
        MPI_Status status;
        MPI_Datatype type = random_type(between(1, 3));
        MPI_Type_commit(&type);
        MPI_Type_size(type, &size);
        MPI_Type_get_extent(type, &lower, &extent);
        MPI_Type_get_true_extent(type, &true_lower, &true_extent);
        MPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner);

        long bytes = extent + true_extent;
        unsigned char *memory = malloc(bytes);
        unsigned long hash = 0;
        for (long i = 0; i < bytes; i++) memory[i] = rank == 0 ? i % 251 + 1 : 0;
        void *start = (void *)((MPI_Aint)memory - true_lower);
        if (rank == 0) {
            MPI_Send(start, between(1, 2), type, 1, 0, MPI_COMM_WORLD);
        } else {
            between(1, 2);
            MPI_Recv(start, 2, type, 0, 0, MPI_COMM_WORLD, &status);
            MPI_Get_count(&status, type, &elements);
            for (long i = 0; i < bytes; i++) hash = hash * 31 + memory[i];
            printf("%d %ld+%ld %ld+%ld %d,%d %d %04lx\n", size, lower, extent, true_lower, true_extent, integers, addresses, elements, hash % 65521);
        }
        free(memory);
        MPI_Type_free(&type);
    }
    MPI_Finalize();
    return 0;
}
