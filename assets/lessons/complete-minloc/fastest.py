import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

seed = int(sys.argv[1])
fields = [("time", "d"), ("rank", "i")]
mine = np.zeros(1, np.dtype(fields, align=True))
best = np.zeros_like(mine)
mine["time"] = 10 + (seed + 5 * rank) % 7 * 0.5

# Complete the pair, and make your call.

if rank == 0:
    print(f"{best['time'][0]:g} s by rank {best['rank'][0]}")
