// Loops that fast mode runs side by side keep the order of their additions and stores.
// ranks: 1
#include <math.h>
#include <mpi.h>
#include <stdio.h>

enum { N = 40 };
static double a[N][N], b[N][N], c[N][N], row[2 * N];
volatile int order = N - 3;

static void show(const char *name, const double *values, int count) {
    double mixed = 0;
    for (int i = 0; i < count; i++) mixed = sqrt(fabs(mixed)) + values[i] * (i + 1) + mixed / 3;
    for (int i = 0; i < count; i++) mixed += values[i] / (i + 1) + sqrtf(i);
    printf("%s %a\n", name, mixed);
}

int main(void) {
    MPI_Init(NULL, NULL);
    int n = order;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) a[i][j] = 1.0 / (i + 2 * j + 1), b[i][j] = (i - j) / 7.0;

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++) c[i][j] += a[i][k] * b[k][j];
    show("product", c[n / 2], N);

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) row[i + j] += a[i][j] * b[j][i];
    show("convolution", row, 2 * N);

    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) sum = sum + a[i][j] * row[j];
        row[i] = sum;
    }
    show("in place", row, 2 * N);

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) row[i + j] = a[j][i] / b[i + 1][0];
    show("last store", row, 2 * N);
    return MPI_Finalize();
}
