import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

scores = [[8, 2, 6], [5, 9, 4], [3, 7, 6]]
mine = np.zeros(3, [("score", "i"), ("shirt", "i")])
best = np.zeros_like(mine)
mine["score"] = scores[rank % 3]
mine["shirt"] = 30 - 10 * (rank % 3)

pair = MPI.TWOINT
comm.Reduce([mine, pair], [best, pair], MPI.MAXLOC, root=0)
