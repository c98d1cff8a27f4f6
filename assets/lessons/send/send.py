import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

baton = np.zeros(2, dtype="i")

if rank > 0:
    comm.Recv(baton, source=rank - 1, tag=7)

baton[0] += 1
baton[1] += 10 * (rank + 1)
print(baton[0], "runners,", baton[1], "metres")

if rank < size - 1:
    comm.Send(baton, dest=rank + 1, tag=7)
