import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

mine = np.array([rank + 1], dtype="i")
total = np.zeros(1, dtype="i")

comm.Reduce(mine, total, op=MPI.SUM, root=0)
comm.Allreduce(mine, total, op=MPI.SUM)

if rank == 0:
    print("sum:", total[0])
