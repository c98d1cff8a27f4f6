// ranks: 2
// prints: 67
// stop: {"line": 78, "rank": 1, "variables": {"rows": [[0, 1, 2], [3, 4, 5]], "ragged": [[7], [8, 9]], "plate": [[0, 1, 2], [10, 11, 12]], "third": [2, 3], "quarter": 0.25}}
// stop: {"line": 78, "rank": 1, "variables": {"word": "mpi", "literal": "lab", "letter": 97, "colour": 5, "flags": [1, -2, 3], "big": "9007199254740993", "wide": 1.5, "z": [1, 2]}}
// stop: {"line": 78, "rank": 1, "variables": {"list": [[1, [[2, "NULL"]]]], "inside": [2], "gone": "<freed>", "calls": 1, "argc": 1, "limit": 3}, "hidden": ["later", "i", "j"]}
// stop: {"line": 78, "rank": 1, "variables": {"world": "MPI_COMM_WORLD", "half": "MPI_Comm_split(…)", "request": "MPI_REQUEST_NULL", "type": "MPI_DOUBLE", "status": [0, 42, 0]}}
// stop: {"line": 78, "rank": 1, "types": {"rows": "double **", "plate": "int[][]", "word": "char[8]", "world": "MPI_Comm", "list": "node *", "argv": "char **"}}
// stop: {"line": 78, "rank": 1, "variables": {"maybe": null, "never": null, "partly": [4, null]}}
// stop: {"line": 78, "rank": 0, "variables": {"maybe": 1}}
// stop: {"line": 29, "at": 30, "rank": 0, "visits": 3, "visit": 2, "function": "depth", "variables": {"n": 0, "limit": 3}}
// stop: {"line": 29, "at": 30, "rank": 0, "visit": 2, "frame": 2, "variables": {"n": 2, "twice": 4}}
// stop: {"line": 29, "at": 30, "rank": 0, "visit": 2, "frame": 3, "function": "main", "variables": {"rank": 0}}
// stop: {"line": 56, "at": 57, "rank": 0, "visits": 6, "visit": 4, "variables": {"rank": 7, "i": 1, "j": 1}, "iterations": [2, 2]}
// stop: {"line": 36, "rank": 0, "frame": 1, "function": "main"}
// stop: {"line": 26, "at": null, "rank": 0, "visits": 0}
// stop: {"line": 81, "rank": 0, "visits": 1000, "visit": 999, "variables": {"k": 999, "sum": 498501}}
// stop: {"line": 82, "rank": 0, "visits": 1, "variables": {"sum": 4499998500000}}
#include <complex.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum colour { RED, BLUE = 5 };
struct node { int value; struct node *next; };
struct flags { unsigned on : 1; int step : 3; unsigned rest : 12; };
static const int limit = 3;

static int depth(int n)
{
    if (n == 0) return 0;
    int twice = 2 * n;
    return twice + depth(n - 1);
}

static int compare(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

int main(int argc, char **argv) {
    static int calls;
    int rank, value = 0, n = 2, m = limit;
    MPI_Init(&argc, &argv);
    MPI_Comm world = MPI_COMM_WORLD, half;
    MPI_Datatype type = MPI_DOUBLE;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Status status = {0};
    MPI_Comm_rank(world, &rank);
    MPI_Comm_split(world, rank, 0, &half);
    MPI_Sendrecv(&rank, 1, MPI_INT, 1 - rank, 42, &value, 1, MPI_INT, 1 - rank, 42, world, &status);
    double *cells = malloc(6 * sizeof *cells), **rows = malloc(2 * sizeof *rows);
    int plate[n][m];
    for (int i = 0; i < n; i++) {
        rows[i] = cells + i * m;
        for (int j = 0; j < m; j++) {
            int rank = 7;

            rows[i][j] = i * m + j, plate[i][j] = 10 * i + j + rank - 7;
        }
    }
    int numbers[4] = {3, 1, 2, 0}, *third = numbers + 2, *ragged[2] = {malloc(sizeof(int)), malloc(2 * sizeof(int))};
    ragged[0][0] = 7, ragged[1][0] = 8, ragged[1][1] = 9;
    qsort(numbers, 4, sizeof *numbers, compare);
    char word[8] = "mpi", letter = 'a';
    const char *literal = "lab";
    enum colour colour = BLUE;
    struct flags flags = {1, -2, 3};
    long big = (1L << 53) + 1;
    long double wide = 1.5L;
    float quarter = 0.25f;
    double complex z = 1 + 2 * I;
    struct node last = {2, NULL}, first = {1, &last}, *list = &first;
    int *inside = &last.value, *gone = malloc(8);
    free(gone);
    int maybe, never, partly[2];
    if (rank == 0) maybe = 1;
    partly[0] = 4;
    calls++;
    int later = depth(2) + plate[1][2] + (int)rows[1][2] + status.MPI_TAG + *inside;
    long sum = 0;
    for (int k = 0; k < 3000000; k++)
        sum += k;
    printf("%d\n", later);
    MPI_Comm_free(&half);
    MPI_Finalize();
}
