import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

matrix = np.add.outer([10, 20, 30], range(size)).astype("i")
mine = np.zeros(3, dtype="i")

column = MPI.INT.Create_vector(3, 1, size).Commit()
narrow = column.Create_resized(0, matrix.itemsize).Commit()

comm.Scatter([matrix, 1, narrow], mine, root=0)

print(*mine)
column.Free()
narrow.Free()
