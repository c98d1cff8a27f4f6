import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

others = [r for r in range(size) if r != rank]
outbox = 10 * rank + np.arange(size, dtype="i")
inbox = np.zeros(size, dtype="i")
requests = []

for r in others:
    requests.append(comm.Irecv(inbox[r : r + 1], r))
    requests.append(comm.Isend(outbox[r : r + 1], r))
# Work that needs neither array can go here.
MPI.Request.Waitall(requests)

for r in others:
    print(inbox[r], "from", r)
