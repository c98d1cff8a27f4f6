import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

fields = [("id", "i"), ("mass", "d"), ("kind", "S1")]
sun = np.zeros(1, np.dtype(fields, align=True))
if rank == 0:
    sun["id"], sun["mass"], sun["kind"] = 3, 1.5, "G"

names = ["id", "mass", "kind"]
offsets = [sun.dtype.fields[name][1] for name in names]
types = [MPI.INT, MPI.DOUBLE, MPI.CHAR]
star = MPI.Datatype.Create_struct([1, 1, 1], offsets, types)
star.Commit()

comm.Bcast([sun, 1, star], root=0)

print(sun["id"][0], sun["mass"][0], sun["kind"][0].decode())
star.Free()
