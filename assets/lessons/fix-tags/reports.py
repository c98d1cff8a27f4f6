import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

report = np.array([int(sys.argv[1]) + rank], dtype="i")

if rank > 0:
    comm.Send(report, dest=0, tag=rank)
else:
    for r in range(1, size):
        comm.Recv(report, source=r, tag=0)
        print("rank", r, "reports", report[0])
