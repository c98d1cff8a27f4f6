# ranks: 1
# finding: program-error
# says: RecursionError
from mpi4py import MPI

world = MPI.COMM_WORLD


def depth(n):
    return depth(n + 1) + 1  # <- here


depth(0)
