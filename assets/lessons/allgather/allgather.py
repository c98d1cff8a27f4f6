import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

# Each rank knows where its own ship is.
mine = np.array([10 + rank, 50 - 2 * rank], dtype="i")
ships = np.zeros((size, 2), dtype="i")

comm.Allgather(mine, ships)

other = (rank + 1) % size
print("ship", other, "is at", *ships[other])
