import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

n = int(sys.argv[1])
matrix = np.arange(1, n * n + 1, dtype="i").reshape(n, n)
got = np.zeros(n, dtype="i")

diagonal = MPI.INT.Create_contiguous(n)  # Change this.
diagonal.Commit()

if rank == 0:
    comm.Bcast([matrix, 1, diagonal], root=0)
else:
    comm.Bcast(got, root=0)
    print(*got, sep="\n")
diagonal.Free()
