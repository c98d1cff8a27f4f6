import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
mine = np.arange(1000.0) * world.rank + int("EDIT")
total = np.empty_like(mine)
world.Allreduce(mine, total)
sums = world.gather(float(mine.sum()))
if world.rank == 0:
    print(total[-1], sums)
