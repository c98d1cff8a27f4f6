import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

n = 3 * size
values = int(sys.argv[1]) + np.arange(n, dtype="i")
mine = np.zeros(3, dtype="i")

comm.Scatter([values, n, MPI.INT], mine, root=0)

print(mine.sum())
