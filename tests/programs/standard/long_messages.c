// ranks: 3
// Messages longer than any ring buffer, and 20,000 requests at once that match in reverse order.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONG = 5000000, MANY = 20000 };

int main(int argc, char **argv) {
    int rank, *numbers = malloc(2 * MANY * sizeof(int)), misplaced = 0;
    double *data = malloc(LONG * sizeof(double)), sum = 0;
    MPI_Request *requests = malloc(2 * MANY * sizeof(MPI_Request));
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int next = (rank + 1) % 3, previous = (rank + 2) % 3;
    for (int i = 0; i < LONG; i++) data[i] = i % 1000 * (rank + 1);
    MPI_Sendrecv_replace(data, LONG, MPI_DOUBLE, next, 0, previous, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Allreduce(MPI_IN_PLACE, data, LONG / 2, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    for (int i = 0; i < LONG; i++) sum += data[i];

    for (int i = 0; i < MANY; i++) MPI_Irecv(&numbers[i], 1, MPI_INT, previous, i, MPI_COMM_WORLD, &requests[i]);
    for (int i = 2 * MANY - 1; i >= MANY; i--) {
        numbers[i] = i - MANY;
        MPI_Isend(&numbers[i], 1, MPI_INT, next, i - MANY, MPI_COMM_WORLD, &requests[i]);
    }
    MPI_Waitall(2 * MANY, requests, MPI_STATUSES_IGNORE);
    for (int i = 0; i < MANY; i++) misplaced += numbers[i] != i;
    printf("%.0f, %d misplaced\n", sum, misplaced);
    MPI_Finalize();
    return 0;
}
