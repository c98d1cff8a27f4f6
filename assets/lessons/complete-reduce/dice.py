import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

seed = int(sys.argv[1])
counts = np.zeros(6, dtype="i")
totals = np.zeros(6, dtype="i")
for i in range(10):
    counts[(seed + i * i + rank * i) % 7 % 6] += 1

# Your call goes here.

if rank == 0:
    for i in range(6):
        print(f"face {i + 1}: {totals[i]}")
