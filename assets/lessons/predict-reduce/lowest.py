import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

i = np.arange(4, dtype="i")
prices = (rank + 3) * (i + 2) % 7 + 2
best = np.zeros(4, dtype="i")

comm.Reduce(prices, best, op=MPI.MIN, root=0)
