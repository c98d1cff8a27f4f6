from mpi4py import MPI

comm = MPI.COMM_WORLD
part = comm.rank + 1
part = comm.allreduce(part, MPI.SUM)
