import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

table = [[1, 5, 7], [2, 3, 7], [4, 6, 2]]
flags = np.array(table[rank % 3], dtype="i")
result = np.zeros(3, dtype="i")

comm.Reduce(flags, result, op=MPI.BXOR, root=0)
