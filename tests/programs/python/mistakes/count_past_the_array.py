# ranks: 3
# finding: buffer-too-small
# says: everything
# says: 6
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
everything = np.zeros(4)
world.Gather(np.ones(2), [everything, 2, MPI.DOUBLE])  # <- here
