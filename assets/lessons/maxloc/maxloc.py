import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

jumps = [[5.5, 8, 2, 4], [9, 3.5, 7, 1], [3, 6, 7, 6.5]]
fields = [("value", "d"), ("rank", "i")]
mine = np.zeros(4, np.dtype(fields, align=True))
best = np.zeros_like(mine)
mine["value"] = np.array(jumps[rank % 3]) - rank // 3
mine["rank"] = rank

pair = MPI.DOUBLE_INT
comm.Reduce([mine, pair], [best, pair], MPI.MAXLOC, root=0)

if rank == 0:
    for i, (value, who) in enumerate(best):
        print(f"jump {i}: {value:g} by rank {who}")
