# ranks: 2
# finding: message-mismatch
# says: MPI.DOUBLE
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
if world.rank == 0:
    world.Send(np.zeros(5), dest=1)
else:
    world.Recv(np.zeros(4), source=0)  # <- here
