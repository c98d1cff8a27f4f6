// ranks: 2
// Recursions that need most of a cluster's stack, with a wait and an exception at the bottom.
#include <mpi.h>
#include <cstdio>
#include <functional>
#include <utility>
#include <vector>

static void sort(int *values, int low, int high) {
    if (low >= high) return;
    int border = low;
    for (int at = low; at < high; at++)
        if (values[at] < values[high] && border++ != at) std::swap(values[border - 1], values[at]);
    std::swap(values[border], values[high]);
    sort(values, low, border - 1);
    sort(values, border + 1, high);
}

static double odd(int left, float share);
static double even(int left, float share) {
    int sum = 0;
    if (left > 0) return odd(left - 1, share) + share;
    MPI_Allreduce(MPI_IN_PLACE, &++sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    return sum;
}
static double odd(int left, float share) { return even(left - 1, share) + 1; }

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    std::vector<int> values(6000);
    for (int at = 0; at < 6000; at++) values[at] = at;
    sort(values.data(), 0, 5999);
    std::function<long(int)> dive = [&](int left) { return left ? dive(left - 1) + 1 : throw 7; };
    try {
        dive(20000);
    } catch (int thrown) {
        std::printf("caught %d\n", thrown);
    }
    std::printf("%d %.1f\n", values[5999], even(120000, 0.5f));
    MPI_Finalize();
}
