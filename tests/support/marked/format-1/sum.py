from mpi4py import MPI

comm = MPI.COMM_WORLD
part = comm.rank + 1
