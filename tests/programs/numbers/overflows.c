// ranks: 4
// finding: overflow
// on-each-line: overflow
// says: 4900000000
// says: 6227020800
// says: 9223372037000250000
// says: 2200000003
// says: 10000000000000000
// prints: 605032704 1932053504 -2147483648 2147483647 -2147483648 -9223372036709301616 -9223372036854775808
#include <limits.h>
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int side = 70000, factorial = 1, most = INT_MAX, least = INT_MIN, opposite = INT_MIN;
    long cells = side * side; // <- here
    for (int i = 2; i <= 13; i++) factorial *= i; // <- here
    most++; // <- here
    least -= rank + 1; // <- here
    opposite = -opposite; // <- here
    long root = 3037000500, longest = LONG_MAX, one = 1;
    long square = root * root; // <- here
    longest += one; // <- here
    printf("%ld %d %d %d %d %ld %ld\n", cells, factorial, most, least, opposite, square, longest);

    int parts[2] = {1, rank == 0 ? 2100000000 : rank == 1 ? 100000001 : 1}, sums[2], factor = 10000, product;
    MPI_Allreduce(parts, sums, 2, MPI_INT, MPI_SUM, MPI_COMM_WORLD); // <- here
    MPI_Scan(parts, sums, 2, MPI_INT, MPI_SUM, MPI_COMM_WORLD); // <- here
    MPI_Reduce(&factor, &product, 1, MPI_INT, MPI_PROD, 3, MPI_COMM_WORLD); // <- here
    MPI_Finalize();
}
