import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

settings = np.zeros(2, dtype="i")
if rank == 0:
    settings[:] = [int(word) for word in input().split()]

# Your call goes here.

print("I start at", settings[0] + rank * settings[1])
