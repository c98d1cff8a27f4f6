# ranks: 3
import numpy as np
from mpi4py import MPI


class Coloured:
    def __repr__(self) -> str:
        return "\x1b[31m<red>"


comm = MPI.COMM_WORLD
best = comm.allreduce(((3, 7, 5)[comm.rank], comm.rank), op=MPI.MAXLOC)
colour = comm.bcast(Coloured())
pairs = np.zeros(2, np.dtype([("value", "d"), ("rank", "i")], align=True))
comm.Bcast([pairs, MPI.DOUBLE_INT])
