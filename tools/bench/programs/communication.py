"""What communication.c does, with mpi4py."""

import statistics
import sys
from collections.abc import Callable

import numpy as np
from mpi4py import MPI

BATCHES, SHORTEST_BATCH, BUDGET = 7, 0.02, 0.5
comm = MPI.COMM_WORLD


def operation(name: str, count: int) -> Callable[[], object]:
    everything = np.ones(count * comm.size if comm.rank == 0 else 0)
    mine, result = np.ones(count), np.ones(count)

    def scatter_reduce() -> None:
        comm.Scatter(everything, mine)
        comm.Reduce(mine, result)

    if name == "Allreduce":
        return lambda: comm.Allreduce(mine, result)
    return comm.Barrier if name == "Barrier" else scatter_reduce


def batch(work: Callable[[], object], repeats: int) -> float:
    start = MPI.Wtime()
    for _ in range(repeats):
        work()
    return float(comm.allreduce(MPI.Wtime() - start, MPI.MAX))


for name, count in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
    work, repeats = operation(name, int(count)), 1
    # This one waits for the ranks that are still starting.
    batch(work, repeats)
    while (seconds := batch(work, repeats)) < SHORTEST_BATCH:
        repeats *= 2
    times = [batch(work, repeats) / repeats for _ in range(min(BATCHES, 1 + int(BUDGET / seconds)))]
    if comm.rank == 0:
        print(f"{statistics.median(times) * 1e3:.9f}", flush=True)
