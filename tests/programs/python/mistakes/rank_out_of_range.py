# ranks: 2
# finding: invalid-argument
# says: comm.send
# says: MPI.PROC_NULL
from mpi4py import MPI

world = MPI.COMM_WORLD
world.send("hello", dest=world.rank - 1)  # <- here
