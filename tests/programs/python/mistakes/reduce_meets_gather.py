# ranks: 2
# finding: collective-mismatch
# says: comm.reduce
# says: comm.gather
from mpi4py import MPI

world = MPI.COMM_WORLD
if world.rank == 0:
    print(world.reduce(1))  # <- here
else:
    world.gather(1)
