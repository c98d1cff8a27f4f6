import sys

from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size, n = comm.rank, comm.size, int(sys.argv[1])
part = 0.0
total = comm.reduce(part)
if rank == 0:
    print(f"sum = {total:.10f}")
