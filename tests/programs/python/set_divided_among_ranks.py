# ranks: 3
# note: misunderstanding
# says: PYTHONHASHSEED
# prints: each once False
# lab-only: the order is random on a cluster
from mpi4py import MPI

world = MPI.COMM_WORLD
towns = {f"town {number}" for number in range(30)}
mine = list(towns)[world.rank :: world.size]  # <- here
print("each once", sorted(world.allreduce(mine)) == sorted(towns))
