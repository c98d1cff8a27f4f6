# ranks: 2
# Each rank waits for a flag in its own window, and then changes what the other has put there.
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
other = 1 - world.rank
win = MPI.Win.Allocate(4 * 8, 8, comm=world)
cells = np.frombuffer(win, float)
cells[:] = 0
world.Barrier()
win.Lock_all()
for turn in range(6):
    if turn % 2 == world.rank:
        win.Put(cells[:3] + 1, other)
        win.Flush(other)
        win.Put(np.ones(1), other, 3)
        win.Flush(other)
    else:
        while not cells[3]:
            win.Sync()
        cells[:] *= [2, 2, 2, 0]
        win.Sync()
win.Unlock_all()
print(cells.tolist())
win.Free()
