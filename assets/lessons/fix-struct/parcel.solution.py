import sys

import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank = comm.Get_rank()

fields = [("id", "i"), ("weight", "d")]
box = np.zeros(1, np.dtype(fields, align=True))
if rank == 0:
    box["id"] = int(sys.argv[1])
    box["weight"] = box["id"] / 4

offsets = [0, box.dtype.fields["weight"][1]]
types = [MPI.INT, MPI.DOUBLE]
parcel = MPI.Datatype.Create_struct([1, 1], offsets, types)
parcel.Commit()

comm.Bcast([box, 1, parcel], root=0)

print(f"parcel {box['id'][0]} weighs {box['weight'][0]:g}")
parcel.Free()
