import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

left, right = (rank - 1) % size, (rank + 1) % size
parcel = np.array([int(sys.argv[1]) + rank], dtype="i")
got = np.zeros(1, dtype="i")

comm.Send(parcel, dest=right)
comm.Recv(got, source=left)

print("got", got[0])
