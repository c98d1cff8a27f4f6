# ranks: 2
# no-note: unset-value
# no-note: misunderstanding
# no-note: buffer-type
# buffer: {"call": "MPI_Bcast", "rank": 1, "role": "recv", "name": "half", "before": [null, null], "after": [4, null]}
import random

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
half = np.empty(2)
if comm.rank == 0:
    half[0] = 4
comm.Bcast(half)
print(half[0], f"{half[0]:.1f}", [np.nan], np.array([np.nan]))

columns = np.asfortranarray(np.arange(6.0).reshape(2, 3) * (1 - comm.rank))
comm.Bcast(columns)
transposed = np.empty((2, 3, 2))
comm.Allgather(columns, transposed)
print(columns[1], transposed[1, 2])

random.seed(3)
data = [random.random() for _ in range(100)]
print(comm.allreduce(5000), round(comm.allreduce(sum(data[comm.rank :: comm.size])), 6))
