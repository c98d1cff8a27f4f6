# ranks: 2
# finding: message-mismatch
# says: buffer
# says: comm.recv
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
if world.rank == 0:
    world.Send(np.arange(4.0), dest=1)
else:
    print(world.recv(source=0))  # <- here
