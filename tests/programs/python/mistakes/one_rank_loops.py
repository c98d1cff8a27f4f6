# ranks: 3
# time-limit: 2000
# finding: limit
from mpi4py import MPI

comm = MPI.COMM_WORLD
while comm.rank == 1:  # <- here
    pass  # <- here
comm.Barrier()
