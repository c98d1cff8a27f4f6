// ranks: 1
// threads: 1
// prints: 124
// stop: {"line": 13, "rank": 0, "visits": 4, "visit": 3, "function": "main #pragma omp", "variables": {"i": "<not recorded>", "n": 4, "sum": 12}}
// stop: {"line": 13, "rank": 0, "frame": 1, "function": "main", "variables": {"sum": 100}}
#include <stdio.h>

int main(int argc, char **argv) {
    int n = 4;
    long sum = 100;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < n; i++) {
        sum += i * n;
    }
    printf("%ld\n", sum);
}
