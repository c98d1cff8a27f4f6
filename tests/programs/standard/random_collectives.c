// ranks: 5
// A seeded sequence of collectives on seeded communicators, with up to three nonblocking ones under way at once.
#include <mpi.h>
#include <stdio.h>

enum { RANKS = 5, MOST = 4, AT_ONCE = 3 };

static unsigned long state = 31;

static int below(int bound) {
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    return (state >> 33) % bound;
}

struct step {
    unsigned in[RANKS * MOST], out[RANKS * MOST];
    int counts[RANKS], starts[RANKS];
};

static void start(struct step *step, MPI_Comm comm, MPI_Request *request) {
    MPI_Op ops[] = {MPI_SUM, MPI_PROD, MPI_MAX, MPI_MIN, MPI_BAND, MPI_BOR, MPI_BXOR}, op = ops[below(7)];
    MPI_Datatype type = MPI_UNSIGNED;
    unsigned *in = step->in, *out = step->out;
    int rank, size, count = below(MOST + 1), *counts = step->counts, *starts = step->starts;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int root = below(RANKS) % size;
    for (int i = 0; i < RANKS * MOST; i++) in[i] = below(1000) * (rank + 3), out[i] = i + rank;
    for (int i = 0; i < RANKS; i++) counts[i] = below(MOST + 1), starts[i] = (RANKS - 1 - i) * MOST;
    switch (below(13)) {
    case 0: MPI_Ibcast(out, count, type, root, comm, request); break;
    case 1: MPI_Iscatter(in, count, type, out, count, type, root, comm, request); break;
    case 2: MPI_Iscatterv(in, counts, starts, type, out, counts[rank], type, root, comm, request); break;
    case 3: MPI_Igather(in, count, type, out, count, type, root, comm, request); break;
    case 4: MPI_Igatherv(in, counts[rank], type, out, counts, starts, type, root, comm, request); break;
    case 5: MPI_Iallgather(MPI_IN_PLACE, 0, type, out, count, type, comm, request); break;
    case 6:
        if (size == 1) starts[0] = 0; /* MPICH 4.0 ignores the displacement on one rank. */
        MPI_Iallgatherv(in, counts[rank], type, out, counts, starts, type, comm, request);
        break;
    case 7: MPI_Ialltoall(in, count, type, out, count, type, comm, request); break;
    case 8: MPI_Ireduce(in, out, count, type, op, root, comm, request); break;
    case 9: MPI_Iallreduce(MPI_IN_PLACE, out, count, type, op, comm, request); break;
    case 10: MPI_Ireduce_scatter(in, out, counts, type, op, comm, request); break;
    case 11: MPI_Iscan(in, out, count, type, op, comm, request); break;
    default: MPI_Ibarrier(comm, request);
    }
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int round = 0; round < 8; round++) {
        MPI_Comm comms[2] = {MPI_COMM_WORLD};
        int colours = below(32), direction = below(2) ? 1 : -1;
        MPI_Comm_split(MPI_COMM_WORLD, colours >> rank & 1, direction * rank, &comms[1]);
        for (int batch = 0; batch < 5; batch++) {
            struct step steps[AT_ONCE];
            MPI_Request requests[AT_ONCE];
            for (int i = 0; i < AT_ONCE; i++) start(&steps[i], comms[below(2)], &requests[i]);
            MPI_Waitall(AT_ONCE, requests, MPI_STATUSES_IGNORE);
            unsigned hash = 0;
            for (int i = 0; i < AT_ONCE * RANKS * MOST; i++) hash = hash * 31 + steps[i % AT_ONCE].out[i / AT_ONCE];
            printf("%08x%c", hash, batch < 4 ? ' ' : '\n');
        }
        MPI_Comm_free(&comms[1]);
    }
    MPI_Finalize();
    return 0;
}
