import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

left, right = (rank - 1) % size, (rank + 1) % size
gift = np.array([100 + rank], dtype="i")
got = np.zeros(1, dtype="i")

comm.Recv(got, source=left)
comm.Send(gift, dest=right)

# The cure, in place of both:
# comm.Sendrecv(gift, right, recvbuf=got, source=left)

print("got", got[0])
