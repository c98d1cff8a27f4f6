import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

counts = [r + 1 for r in range(size)]
starts = [sum(counts[r + 1 :]) for r in range(size)]
mine = 10 * (rank + 1) + np.arange(rank + 1, dtype="i")
line = np.zeros(sum(counts), dtype="i")

comm.Gatherv(mine, [line, counts, starts, MPI.INT], root=0)
