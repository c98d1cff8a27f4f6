import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

n = int(sys.argv[1])
values = np.arange(1, n + 1, dtype="i")

counts = [1] * size  # Change this
starts = [0] * size  # and this.

mine = np.zeros(counts[rank], dtype="i")
comm.Scatterv([values, counts, starts, MPI.INT], mine)

print(f"{len(mine)} values, sum {mine.sum()}")
