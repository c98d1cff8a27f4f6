# ranks: 2
# finding: pending-buffer
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
values = np.zeros(200_000)
if world.rank == 0:
    request = world.Isend(values, 1)  # <- here
    values[-1] = 1
    request.Wait()
else:
    world.Recv(values, 0)
