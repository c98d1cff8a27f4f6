# ranks: 2
# finding: buffer-type
# says: MPI.DOUBLE_INT
# says: float64
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
pair = np.array([1.5, world.rank])
world.Allreduce(MPI.IN_PLACE, [pair, 1, MPI.DOUBLE_INT], MPI.MAXLOC)  # <- here
