import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

# Each rank counts one town's votes.
i = np.arange(4, dtype="i")
votes = (rank + 1) * (i + 2) % 9 + i
total = np.zeros(4, dtype="i")

comm.Reduce(votes, total, op=MPI.SUM, root=0)

if rank == 0:
    print("total:", *total)
