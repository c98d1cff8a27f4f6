import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

matrix = np.zeros((3, 3), dtype="i")
if rank == 0:
    matrix.flat = range(1, 10)

lengths, starts = [1, 2, 3], [0, 3, 6]
triangle = MPI.INT.Create_indexed(lengths, starts).Commit()

comm.Bcast([matrix, 1, triangle], root=0)

for row in matrix:
    print(*row)
triangle.Free()
