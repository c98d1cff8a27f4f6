import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

apples = np.array([10 * (rank + 1)], dtype="i")
total = np.zeros(1, dtype="i")
comm.Allreduce(apples, total, op=MPI.SUM)
print(apples[0], "of", total[0], "apples")

heaviest = np.array([90 + 7 * rank % 20, 80 - rank], "i")
comm.Allreduce(MPI.IN_PLACE, heaviest, op=MPI.MAX)
print("heaviest:", *heaviest)
