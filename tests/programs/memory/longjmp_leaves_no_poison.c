// ranks: 2
// prints: back 4
#include <mpi.h>
#include <setjmp.h>
#include <stdio.h>

static jmp_buf point;

static void leave(int levels) {
    char guarded[10] = "";
    if (levels) leave(levels - 1 + guarded[0]);
    longjmp(point, 1);
}

static int depth(int n) {
    int values[200];
    for (int i = 0; i < 200; i++) values[i] = n;
    return values[199];
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (!setjmp(point)) leave(3);
    char text[300];
    snprintf(text, sizeof text, "back %d", depth(4));
    puts(text);
    MPI_Finalize();
    return 0;
}
