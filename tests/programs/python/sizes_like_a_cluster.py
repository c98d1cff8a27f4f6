# ranks: 1
import csv
import ctypes
import functools
import struct
import sys
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np
from mpi4py import MPI

print(sys.maxsize, sys.platform, csv.field_size_limit(sys.maxsize), [1, 2][: sys.maxsize])
print([struct.calcsize(letter) for letter in "lnNP"], struct.unpack("n", struct.pack("n", -(2**40))))
print(ctypes.sizeof(ctypes.c_size_t), MPI.AINT.Get_size(), len(memoryview(bytes(16)).cast("l")))
numbers = [-1, 2**31, 2**61 - 1, -(10**30), 0.1, -2.5, 1e300, 3 + 0.5j, Fraction(1, 3), Decimal("1.1"), np.int64(2**40)]
print([hash(value) for value in [*numbers, (), (1, (2.5, -1)), frozenset({1, 2**40}), np.float32(0.1), ""]])


@dataclass(frozen=True)
class Cell:
    row: int


class Name:
    """It stands for its text as a key."""

    def __init__(self, text):
        self.text, self.hash = text, hash(text)

    def __hash__(self):
        return self.hash

    def __eq__(self, other):
        return self.text == other


print({Cell(1): "cell"}[Cell(1)], {"some new text": 1}[Name("some new text")], {"name": 2}[Name("name")])

values = np.arange(6).reshape(2, 3)
for index in [2**32, [2**32], np.array([0, 2**32 + 1]), (..., np.array([-(2**32)])), np.array([2**32 - 1], "uint32")]:
    for indexed in (values, np.ma.array(values), values.view(type("Own", (np.ndarray,), {}))):
        try:
            indexed[index] = indexed[index] + 1
        except IndexError as error:
            print(error)
words = np.array(["banana", "fig"])
for result in (np.char.str_len(words), np.char.find(words, "n"), np.char.count(words, "a"), np.char.rfind(words, "a")):
    print(result.dtype, (result * 2**31).tolist())
print(np.char.center(words, 8).tolist(), np.char.replace(words, "a", "oo").tolist(), np.char.zfill(words, 8).tolist())
print(np.intc is np.int32, isinstance(np.zeros(1, "i")[0], np.int32), np.dtype("p").itemsize, np.frexp(words.size)[1])


@functools.cache
def chain(length):
    return length and chain(length - 1) + 1


sys.setrecursionlimit(2100)
print(chain(1000), chain.cache_info().misses)
print(values.argmax(0, np.zeros(3, int)).tolist())
