# ranks: 3
# buffer: {"call":"MPI_Reduce","rank":0,"role":"recv","name":"totals","before":[0,0,0,0,0],"after":[0,1,2,3,4]}
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
mine = np.zeros(5)
mine[world.rank :: world.size] = np.arange(world.rank, 5, world.size)
totals = np.zeros_like(mine) if world.rank == 0 else None
world.Reduce([mine, MPI.DOUBLE], [totals, MPI.DOUBLE], op=MPI.SUM, root=0)
print(mine, totals)
