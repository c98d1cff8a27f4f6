import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

date = np.zeros(3, dtype="i")
if rank == 0:
    date[:] = [1994, 5, 5]

comm.Bcast(date, root=0)

print(*date)
