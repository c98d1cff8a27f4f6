import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

row = 10 * np.arange(12, dtype="i")
got = np.zeros(6, dtype="i")

picked = MPI.INT.Create_vector(3, 2, 4).Commit()

if rank == 0:
    comm.Bcast([row[1:], 1, picked], root=0)
else:
    comm.Bcast(got, root=0)
picked.Free()
