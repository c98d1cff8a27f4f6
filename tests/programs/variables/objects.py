# ranks: 2
# prints: 0 looks
# stop: {"line": 56, "rank": 1, "variables": {"cell": [1, [2, 3]], "slim": [4], "point": [5, 6], "ages": [["al", 3]], "odd": [1], "nothing": "None", "big": "18446744073709551616"}}
# stop: {"line": 56, "rank": 1, "variables": {"comm": "MPI.COMM_WORLD", "tally": [7], "grid": [[0, 2], [1, 3]], "wrong": ["nan", 0.5], "record": [[1, 2.5]], "word": "é"}, "hidden": ["np", "Cell", "total"]}
# stop: {"line": 56, "rank": 1, "visits": 1, "variables": {"half": [1, null], "counts": [null]}, "types": {"grid": "int64[2, 2]", "cell": "Cell"}}
# stop: {"line": 62, "at": 63, "rank": 0, "visits": 6, "visit": 4, "variables": {"i": 1, "j": 1}, "iterations": [2, 2]}
# stop: {"line": 32, "rank": 0, "function": "Cell.grow", "variables": {"self": [1, [2, 3]], "by": 0, "looks": 0}}
# stop: {"line": 32, "rank": 0, "visit": 5, "frame": 1, "function": "<module>", "iterations": [2, 3]}
# stop: {"line": 45, "rank": 0, "visits": 1000, "visit": 999, "variables": {"k": 999}}
from collections import namedtuple

import numpy as np
from mpi4py import MPI

looks = 0


def look(*_):
    global looks
    looks += 1
    return "seen"


class Cell:
    __repr__ = __getattr__ = look
    area = property(look)

    def __init__(self):
        self.id, self.size = 1, [2, 3]

    def grow(self, by):
        return by


class Slim:
    __slots__ = ("never", "x")


class Tally(list):
    __iter__ = __len__ = __getitem__ = look


def spin():
    for k in range(100000):
        k += 1


comm = MPI.COMM_WORLD
cell, slim, point, tally = Cell(), Slim(), namedtuple("Point", "x y")(5, 6), Tally([7])
slim.x = 4
ages, odd, nothing, big, word = {"al": 3}, {1}, None, 2**64, "é"
grid, wrong = np.arange(4).reshape(2, 2).T, np.array([np.nan, 0.5], dtype=np.float32)
half, counts = np.empty(2), np.empty(1, dtype=np.int32)
half[0] = 1
record = np.array([(1, 2.5)], dtype=[("id", "i4"), ("mass", "f8")])
total = comm.allreduce(
    sum([x for x in range(3)]),
)
for i in range(2):
    j = 0
    while j < 3:
        # A breakpoint here moves on.
        j += 1 + cell.grow(0)
if comm.rank == 0:
    spin()
print(looks, "looks")
