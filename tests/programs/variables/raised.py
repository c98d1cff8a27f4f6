# ranks: 2
# finding: program-error
# end: {"line": 9, "rank": 1, "function": "pick", "variables": {"items": [1, 2], "index": 2}}
# end: {"line": 13, "rank": 0, "variables": {"mine": 2}}
from mpi4py import MPI


def pick(items, index):
    return items[index]  # <- here


mine = pick([1, 2], MPI.COMM_WORLD.rank + 1)
MPI.COMM_WORLD.barrier()
