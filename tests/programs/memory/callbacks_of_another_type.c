// ranks: 2
// prints: sum 3
// prints: handled
#include <mpi.h>
#include <stdio.h>

static int add(int *in, int *inout, int *count, MPI_Datatype *type) { return *inout += *in; }
static void handle(MPI_Comm *comm, int *code) { puts("handled"); }

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int mine = rank + 1, sum;
    MPI_Op op;
    MPI_Errhandler handler;
    MPI_Op_create((MPI_User_function *)add, 1, &op);
    MPI_Allreduce(&mine, &sum, 1, MPI_INT, op, MPI_COMM_WORLD);
    printf("sum %d\n", sum);
    MPI_Comm_create_errhandler((MPI_Comm_errhandler_function *)handle, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    MPI_Comm_call_errhandler(MPI_COMM_WORLD, MPI_ERR_OTHER);
    MPI_Errhandler_free(&handler);
    MPI_Op_free(&op);
    MPI_Finalize();
    return 0;
}
