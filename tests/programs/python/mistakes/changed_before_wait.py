# ranks: 2
# finding: pending-buffer
# says: edge
# says: comm.Isend
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
edge = np.zeros(3)
request = world.Isend(edge, dest=1 - world.rank)  # <- here
edge += 1
world.Recv(np.empty(3), source=1 - world.rank)
request.Wait()
