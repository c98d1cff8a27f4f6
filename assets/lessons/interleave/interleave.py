import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

rows = (size + 1) // 2 * 2
matrix = np.arange(rows * 4, dtype="i").reshape(rows, 4)
mine = np.zeros((2, 2), dtype="i")

shape = MPI.INT.Create_vector(2, 2, 4)
tile = shape.Create_resized(0, matrix.itemsize).Commit()

counts = [1] * size
corners = [r // 2 * 8 + r % 2 * 2 for r in range(size)]
comm.Scatterv([matrix, counts, corners, tile], mine, root=0)

print(*mine.flat)
shape.Free()
tile.Free()
