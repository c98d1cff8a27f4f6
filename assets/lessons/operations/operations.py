import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

table = [[6, 0, 1], [3, 5, 0], [7, 4, 0]]
mine = np.ones(3, dtype="i")
if rank < 3:
    mine[:] = table[rank]
result = np.zeros(3, dtype="i")

ops = [MPI.SUM, MPI.PROD, MPI.MAX, MPI.MIN]
ops += [MPI.LAND, MPI.LOR, MPI.LXOR]
ops += [MPI.BAND, MPI.BOR, MPI.BXOR]
for op in ops:
    comm.Reduce(mine, result, op=op, root=0)
    if rank == 0:
        print(*result)

pair = np.array([mine[0], rank], dtype="i")
best = np.zeros(2, dtype="i")
for op in [MPI.MAXLOC, MPI.MINLOC]:
    comm.Reduce([pair, MPI.TWOINT], [best, MPI.TWOINT], op)
