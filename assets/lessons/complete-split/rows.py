import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

width = int(sys.argv[1])
row = comm.Dup()  # Change this.

mine = np.array([rank * rank + 1], dtype="i")
total = np.zeros(1, dtype="i")
row.Allreduce(mine, total, op=MPI.SUM)

print("my row has", total[0])
row.Free()
