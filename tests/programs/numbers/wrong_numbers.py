# ranks: 2
# finding: unset-value
# finding: overflow
# finding: buffer-type
# note: misunderstanding
# on-each-line: unset-value|overflow|buffer-type|misunderstanding
import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
flag = np.empty(1, dtype="i")
if comm.rank == 0:
    flag[0] = 1
comm.Allreduce(MPI.IN_PLACE, flag)  # <- here
bins = np.empty(4, dtype=int)
bins += 3
comm.Allreduce(MPI.IN_PLACE, bins)  # <- here
total = np.empty(3)
comm.Reduce(np.ones(3), total)
print(total)  # <- here
halo = np.empty(3)
halo[1:] = 1
print(f"{(halo[0] + halo[2]) / 2:.2f}")  # <- here
comm.Allreduce(MPI.IN_PLACE, np.full(2, 2**30, dtype="i"))  # <- here

rng = np.random.default_rng(1)  # <- here
comm.reduce(rng.random(100).sum())
comm.Barrier()
if comm.rank == 0:
    comm.Send(np.zeros((3, 3))[:, 0], 1)  # <- here
