import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

rows = [[11, 12, 13, 14], [21, 22, 23, 24], [31, 32, 33, 34]]
matrix = np.array(rows, dtype="i")
got = np.zeros(3, dtype="i")
column = MPI.INT.Create_vector(3, 1, 4).Commit()

if rank == 0:
    start = matrix.ravel()[1:]
    comm.Bcast([start, 1, column], root=0)
else:
    comm.Bcast(got, root=0)
    print(*got)
column.Free()
