import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

mine = np.array([7 - 2 * rank, 20 + rank], dtype="i")
everyone = np.zeros(size, dtype="i")

comm.Allgather([mine, 1, MPI.INT], everyone)
