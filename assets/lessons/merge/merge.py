import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

degrees = [4, 7, -2, 5, -6, 3]
part = np.zeros(6, dtype="i")
part[rank::size] = degrees[rank::size]
summed = np.zeros(6, dtype="i")
largest = np.zeros(6, dtype="i")

comm.Reduce(part, summed, op=MPI.SUM, root=0)
comm.Reduce(part, largest, op=MPI.MAX, root=0)

if rank == 0:
    for a, b in zip(summed, largest):
        print(f"sum {a}, max {b}")
