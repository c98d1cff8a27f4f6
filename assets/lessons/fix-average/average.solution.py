import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

mark = np.array([int(sys.argv[1]) + 2.0 * rank])
total = np.zeros(1)

comm.Allreduce(mark, total, op=MPI.SUM)

print(f"{mark[0] - total[0] / size:+.1f}")
