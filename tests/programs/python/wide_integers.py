# ranks: 2
import array
import ctypes
import struct

import numpy as np
from mpi4py import MPI
from mpi4py.util import dtlib

world = MPI.COMM_WORLD
keys = np.array([3, 1, 2, 1, 0])
large = np.full(3, 2**31 - 1, dtype="i")
weights = np.linspace(0, 1, 5)
np.random.seed(7)
results = [
    *(np.zeros(1, dtype) for dtype in (int, "int", "l", "L", "i", np.int_, np.intp, np.uint, np.intc)),
    *(np.array(-1), np.arange(np.int32(2)), np.full(1, 7), weights.astype(int), np.where(keys > 1, 1, 0)),
    *(large.sum(), large.cumsum(), large[:2].prod(), keys.astype("B").sum(), (keys > 1).sum(), (keys > 1) * 2**40),
    *(np.power(2, 40), np.square(10**5), np.multiply(10**5, 10**5), np.prod(range(1, 20))),
    *(keys.argmax(), np.argsort(weights), keys.nonzero()[0], np.where(keys > 1)[0], np.searchsorted(weights, [0.4])),
    *(np.bincount(keys), np.histogram(weights, 2)[0], np.unique(keys, return_counts=True)[1], np.lexsort([keys])),
    *(weights[keys], weights.take(keys), np.repeat([5, 6], keys[:2]), np.add.reduceat(keys, keys[1:3])),
    *(np.unravel_index(keys, (2, 2))[1], np.choose(keys, [5, 6, 7, 8])),
    *(np.random.randint(10, size=2), np.random.randint(2**40, size=1), np.random.permutation(3)),
    *(np.random.choice(9, 2, replace=False), np.random.binomial(keys, 0.5), np.random.multinomial(9, [0.2, 0.8])),
    *(np.random.poisson(3, 2), np.random.default_rng(1).integers(9, size=2)),
]
if world.rank == 0:
    for result in results:
        print(result.dtype, result.dtype.char, result.tolist())
    print(repr(keys), repr(large), np.polyfit(keys, keys, 1)[0].round(6), struct.pack("il", 1, 2**40).hex())

# Each kind of buffer is found to be the datatype that the other side names.
buffers = [
    (keys, MPI.LONG),
    (large, MPI.INT),
    (large.astype("int32"), MPI.INT),
    (np.bincount(keys), MPI.LONG),
    (keys.astype("uint64"), MPI.UNSIGNED_LONG),
    (array.array("l", [2**40, 1]), MPI.LONG),
    (array.array("q", [2**40, 1]), MPI.LONG_LONG),
    (np.asarray((ctypes.c_long * 2)(2**40, 1)).astype("=i8"), MPI.LONG),
]
for buffer, datatype in buffers:
    if world.rank == 0:
        world.Send(buffer, 1)
    else:
        received = np.zeros(len(buffer), f"i{datatype.Get_size()}")
        world.Recv([received, datatype], 0)
        print(received.tolist())
print(dtlib.to_numpy_dtype(MPI.LONG), dtlib.from_numpy_dtype("i4").Get_size())
print(ctypes.sizeof(ctypes.c_long), ctypes.sizeof(ctypes.c_int))
print(MPI._typedict[keys.dtype.char].Get_size(), MPI._typedict[large.dtype.char].Get_size())
