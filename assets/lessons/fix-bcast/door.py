import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

code = np.zeros(1, dtype="i")
if rank == 0:
    code[0] = int(sys.argv[1])
    comm.Bcast(code, root=0)

print("the code is", code[0])
