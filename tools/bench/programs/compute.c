/* A matrix product inside main, where students put it. Prints its milliseconds and a checksum. */
#include <mpi.h>
#include <stdio.h>

enum { N = 500 };
static double a[N][N], b[N][N], c[N][N];

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) a[i][j] = i + j + EDIT, b[i][j] = i - j;
    double start = MPI_Wtime();
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++) c[i][j] += a[i][k] * b[k][j];
    double trace = 0;
    for (int i = 0; i < N; i++) trace += c[i][i];
    printf("%f %f\n", (MPI_Wtime() - start) * 1e3, trace);
    MPI_Finalize();
    return 0;
}
