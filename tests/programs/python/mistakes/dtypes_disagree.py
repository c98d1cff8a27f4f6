# ranks: 2
# finding: message-mismatch
# says: MPI.LONG
# says: MPI.DOUBLE
# says: dtype
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
if world.rank == 0:
    world.Send(np.arange(4), dest=1)
else:
    world.Recv(np.empty(4), source=0)  # <- here
