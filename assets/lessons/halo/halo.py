import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

periodic = 0
rod = comm.Create_cart([size], periods=[periodic])
left, right = rod.Shift(0, 1)

# u[0] and u[4] are the halo.
u = np.zeros(5, dtype="i")
u[1:4] = 10 * rank + np.arange(1, 4)

rod.Sendrecv(u[3:4], right, recvbuf=u[0:1], source=left)
rod.Sendrecv(u[1:2], left, recvbuf=u[4:5], source=right)

print(u[0], "|", *u[1:4], "|", u[4])
rod.Free()
