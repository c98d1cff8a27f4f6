import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

first = int(sys.argv[1])
part = np.zeros(6, dtype="i")
days = np.zeros(6, dtype="i")
for i in range(rank, 6, size):
    part[i] = first + 3 * i

comm.Reduce(part, days, op=MPI.MAX, root=0)

if rank == 0:
    for i in range(6):
        print(f"day {i}: {days[i]}")
