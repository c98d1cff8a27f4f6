import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

n = int(sys.argv[1])
values = np.arange(1, n + 1, dtype="i")

counts = [n // size + (r < n % size) for r in range(size)]
starts = [sum(counts[:r]) for r in range(size)]

mine = np.zeros(counts[rank], dtype="i")
comm.Scatterv([values, counts, starts, MPI.INT], mine)

print(f"{len(mine)} values, sum {mine.sum()}")
