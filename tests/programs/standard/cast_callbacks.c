// ranks: 2
// Callbacks that are cast to a type which they do not have, and a header of the project in angle brackets.
// with: cast_callbacks.h
#include <cast_callbacks.h>
#include <mpi.h>
#include <stdio.h>

static int add(int *in, int *inout, int *count) {
    for (int i = 0; i < *count; i++) inout[i] += in[i];
    return 1;
}

static void complain(MPI_Comm *comm, int *code) { printf("handled %d\n", *code != MPI_SUCCESS); }

int main(int argc, char **argv) {
    int value = START;
    MPI_Op op;
    MPI_Errhandler handler;
    MPI_Init(&argc, &argv);
    MPI_Op_create((MPI_User_function *)add, 1, &op);
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, op, MPI_COMM_WORLD);
    MPI_Comm_create_errhandler((MPI_Comm_errhandler_function *)complain, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    MPI_Send(&value, -1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    printf("%d\n", value);
    MPI_Errhandler_free(&handler);
    MPI_Op_free(&op);
    MPI_Finalize();
    return 0;
}
