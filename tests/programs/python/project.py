# ranks: 3
# args: --scale 2 heights.csv
# stdin: 40
# with: project_helper.py heights.csv
import argparse
import os

import numpy as np
import project_helper
from mpi4py import MPI

world = MPI.COMM_WORLD
parser = argparse.ArgumentParser()
parser.add_argument("--scale", type=int)
parser.add_argument("table")
options = parser.parse_args()
offset = project_helper.share(int(input()) if world.rank == 0 else None)
row = np.loadtxt(options.table, delimiter=",")[world.rank] * options.scale + offset

os.makedirs("parts", exist_ok=True)
np.save(f"parts/{world.rank}.npy", row)
with open("log.txt", "a") as log:
    print("rank", world.rank, file=log)
world.Barrier()
with open("log.txt") as log:
    print(np.load(f"parts/{(world.rank + 1) % world.size}.npy").tolist(), sorted(os.listdir("parts")), sorted(log))

shared = MPI.File.Open(world, "all.bin", MPI.MODE_CREATE | MPI.MODE_WRONLY)
shared.Write_at_all(world.rank * row.nbytes, row)
shared.Close()
world.Barrier()
print(np.fromfile("all.bin").tolist())
