import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

base = int(sys.argv[1])
mine = np.array([base + rank, base * rank], dtype="i")
readings = np.zeros((size, 2), dtype="i")

# Your call goes here.

if rank == 0:
    for pair in readings:
        print(*pair)
