# ranks: 1
# finding: limit
# says: MemoryError
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
print(np.ones(230_000_000).sum())  # <- here
