import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

counts = [10 // size + (r < 10 % size) for r in range(size)]
starts = [sum(counts[:r]) for r in range(size)]
values = np.arange(1, 11, dtype="i")
mine = np.zeros(counts[rank], dtype="i")

comm.Scatterv([values, counts, starts, MPI.INT], mine)
mine *= mine
comm.Gatherv(mine, [values, counts, starts, MPI.INT])

print("I squared", len(mine), "values")
