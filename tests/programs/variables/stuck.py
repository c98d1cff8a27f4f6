# ranks: 2
# finding: deadlock
# end: {"line": 9, "rank": 0, "function": "fetch", "variables": {"peer": 1}}
# end: {"line": 9, "rank": 1, "frame": 1, "variables": {"step": 2}, "iterations": [3]}
from mpi4py import MPI


def fetch(peer):
    return MPI.COMM_WORLD.recv(source=peer)  # <- here


for step in range(5):
    if step == 2:
        fetch(1 - MPI.COMM_WORLD.rank)
