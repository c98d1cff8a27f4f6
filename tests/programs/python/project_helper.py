from mpi4py import MPI


def share(value):
    return MPI.COMM_WORLD.bcast(value)
