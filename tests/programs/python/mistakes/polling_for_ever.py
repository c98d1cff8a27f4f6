# ranks: 2
# finding: deadlock
from mpi4py import MPI

world = MPI.COMM_WORLD
while not world.iprobe(source=1 - world.rank):  # <- here
    pass
