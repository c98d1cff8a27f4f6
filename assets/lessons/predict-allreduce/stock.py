import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

stock = np.array([2 * rank + 1, 10 - 3 * rank], dtype="i")

comm.Allreduce(MPI.IN_PLACE, stock, op=MPI.SUM)
