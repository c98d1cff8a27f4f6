import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

step = int(sys.argv[1])
task = np.zeros(1, dtype="i")

if rank == 0:
    requests = []
    tasks = step * np.arange(size, dtype="i")
    for r in range(1, size):
        requests.append(comm.Isend(tasks[r : r + 1], dest=r))
    MPI.Request.Waitall(requests)
else:
    comm.Recv(task, source=0)
    print("my task is", task[0])
