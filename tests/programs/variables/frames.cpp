// ranks: 2
// stop: {"line": 12, "rank": 1, "variables": {"factor": 2.5, "cells": [1, 2, 3]}}
// stop: {"line": 12, "rank": 1, "frame": 1, "variables": {"point": [1, 0.5], "label": "rod", "grid": [[1, 2], [3, 4]]}}
#include <mpi.h>
#include <cstdio>
#include <string>
#include <vector>

struct Point { int id; double weight; };

void scale(std::vector<double> &cells, double factor) {
    if (cells.empty()) return;
    for (double &cell : cells) cell *= factor;
}

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    Point point{rank, 0.5};
    std::string label = "rod";
    int grid[2][2] = {{1, 2}, {3, 4}}, *heap = new int[2];
    heap[0] = 7;
    std::vector<double> rod{1, 2, 3};
    scale(rod, 1.5 + rank);
    std::printf("%s %g %d %g\n", label.c_str(), rod[2], grid[1][1] + heap[0], point.weight);
    MPI_Finalize();
}
