// ranks: 2
// Functions of the program that MPI calls, and that call MPI themselves; and a wrapper through the PMPI name.
#include <mpi.h>
#include <stdio.h>

static int barriers;

int MPI_Barrier(MPI_Comm comm) {
    barriers++;
    return PMPI_Barrier(comm);
}

static int doubled(MPI_Comm comm, int key, void *state, void *in, void *out, int *keep) {
    *(long *)out = 2 * (long)in;
    *keep = 1;
    return MPI_SUCCESS;
}

static int summed(MPI_Comm comm, int key, void *value, void *state) {
    long mine = (long)value, total;
    MPI_Allreduce(&mine, &total, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
    printf("%s deletes %ld of %ld\n", (char *)state, mine, total);
    return MPI_SUCCESS;
}

static void complain(MPI_Comm *comm, int *code, ...) {
    char name[MPI_MAX_OBJECT_NAME];
    int class, length;
    MPI_Error_class(*code, &class);
    MPI_Comm_get_name(*comm, name, &length);
    printf("%s: rank error %d\n", name, class == MPI_ERR_RANK);
}

static int answer(void *state, MPI_Status *status) {
    MPI_Status_set_cancelled(status, 0);
    return MPI_Status_set_elements(status, MPI_INT, *(int *)state);
}

static int forget(void *state) { return *(int *)state = MPI_SUCCESS; }
static int refuse(void *state, int complete) { return MPI_SUCCESS; }

int main(int argc, char **argv) {
    int rank, key, found, class, work = 3, count, pair[2] = {1, 2}, *largest_tag;
    void *value;
    MPI_Comm first, second;
    MPI_Errhandler handler;
    MPI_Request request;
    MPI_Status status;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    MPI_Comm_create_keyval(doubled, summed, &key, "key");
    MPI_Comm_dup(MPI_COMM_WORLD, &first);
    MPI_Comm_set_attr(first, key, (void *)(rank + 10L));
    MPI_Comm_set_attr(MPI_COMM_SELF, key, (void *)1L);
    MPI_Comm_dup(first, &second);
    MPI_Comm_get_attr(second, key, &value, &found);
    MPI_Comm_free_keyval(&key);
    MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &largest_tag, &found);
    printf("copied %ld, tags to 32767: %d\n", (long)value, found && *largest_tag >= 32767);

    MPI_Comm_set_name(first, "first");
    MPI_Comm_create_errhandler(complain, &handler);
    MPI_Comm_set_errhandler(first, handler);
    MPI_Errhandler_free(&handler);
    printf("failed %d\n", MPI_Send(pair, 1, MPI_INT, 9, 0, first) != MPI_SUCCESS);
    MPI_Comm_set_errhandler(second, MPI_ERRORS_RETURN);
    MPI_Error_class(MPI_Sendrecv(pair, 2, MPI_INT, 1 - rank, 0, &count, 1, MPI_INT, 1 - rank, 0, second, &status), &class);
    printf("truncated %d\n", class == MPI_ERR_TRUNCATE);

    MPI_Grequest_start(answer, forget, refuse, &work, &request);
    MPI_Test(&request, &found, &status);
    MPI_Grequest_complete(request);
    MPI_Wait(&request, &status);
    MPI_Get_count(&status, MPI_INT, &count);
    MPI_Barrier(MPI_COMM_WORLD);
    printf("early %d, count %d, state %d, barriers %d\n", found, count, work, barriers);
    MPI_Comm_free(&second);
    MPI_Comm_free(&first);
    MPI_Finalize();
    return 0;
}
