# ranks: 2
# finding: unfinished-request
# says: comm.isend
from mpi4py import MPI

world = MPI.COMM_WORLD
if world.rank == 0:
    world.isend("hello", dest=1)  # <- here
else:
    print(world.recv(source=0))
