"""Does what main.c does, for the actions of the soak."""

import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size, action = comm.rank, comm.size, sys.argv[1]
print("rank", rank)
# What an earlier run left in the interpreter would show here.
total = np.array([getattr(np, "left_over", 0)])
np.left_over = 1
comm.Barrier()
while action == "spin" and rank == 0:
    pass
while action == "chatter":
    comm.Sendrecv_replace(total, (rank + 1) % size, source=(rank - 1) % size)
if action == "divide":
    size //= int(total[0])
if action == "hang":
    comm.Recv(total, source=(rank + 1) % size)
total += rank
comm.Allreduce(MPI.IN_PLACE, total)
print("sum", total[0])
