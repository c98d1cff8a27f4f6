# ranks: 2
# finding: one-sided
# says: itself
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
own, theirs = np.zeros(4), np.zeros(4)
win = MPI.Win.Create(own, comm=world)
own[:] = world.rank + 1
win.Lock(1 - world.rank, MPI.LOCK_SHARED)
win.Get(theirs, 1 - world.rank)  # <- here
win.Unlock(1 - world.rank)
win.Free()
