import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

colour = rank // 3
team = comm.Split(colour, key=rank)
place = team.Get_rank()

goals = np.array([rank + 1], dtype="i")
total = np.zeros(1, dtype="i")
team.Allreduce(goals, total, op=MPI.SUM)

print(f"rank {place} of team {colour}, which scored {total[0]}")
team.Free()
