# ranks: 3
# finding: one-sided
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
best = np.zeros(2)
win = MPI.Win.Create(best, comm=world)
if world.rank > 0:
    win.Lock(0, MPI.LOCK_SHARED)
    win.Put(np.full(2, 1.0 * world.rank), 0)  # <- here
    win.Unlock(0)
win.Free()
