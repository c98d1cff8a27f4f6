# ranks: 2
# finding: message-mismatch
# says: object
# says: comm.Recv
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
data = np.arange(4.0)
if world.rank == 0:
    world.send(data, dest=1)
else:
    world.Recv(data, source=0)  # <- here
