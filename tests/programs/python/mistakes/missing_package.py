# ranks: 1
# finding: unsupported
# says: scipy
from mpi4py import MPI

world = MPI.COMM_WORLD
if world.rank == 0:
    import scipy.linalg  # <- here

    print(scipy.linalg.det([[1]]))
