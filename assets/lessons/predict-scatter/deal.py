import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

cards = 10 * (rank + 1) + np.arange(2 * size, dtype="i")
hand = np.zeros(2, dtype="i")
root = size - 1

comm.Scatter(cards, hand, root=root)
