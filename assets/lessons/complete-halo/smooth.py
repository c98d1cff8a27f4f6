import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

left, right = (rank - 1) % size, (rank + 1) % size
u = np.zeros(5, dtype="i")
u[1:4] = int(sys.argv[1]) * rank + np.arange(1, 4)

comm.Sendrecv(u[3:4], right, recvbuf=u[0:1], source=left)
# Your exchange goes here.

print(u[0], "|", *u[1:4], "|", u[4])
