import sys

from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size, n = comm.rank, comm.size, int(sys.argv[1])
part = 0.0
for i in range(1 + rank, n + 1, size):
    part += 1 / i
total = comm.reduce(part)
if rank == 0:
    print(f"sum = {total:.10f}")
