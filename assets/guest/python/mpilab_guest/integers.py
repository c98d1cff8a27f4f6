"""Gives `long` and numpy's integers the 64 bits that they have on a cluster.

The build has changed the default integer in numpy's C code. That code still counts and indexes in 32 bits,
so the functions that give or take indices are wrapped here.
"""

import array
import ctypes
import functools
import struct
import sys
import warnings
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

import _mpilab

from . import library

type Function = Callable[..., Any]

POINTER_SIZE = 4
# Where CPython and numpy keep things, in bytes.
ARRAY_DESCRIPTOR, ARRAY_DESCRIPTOR_SIZE = 20, 32
STRUCT_CODES, STRUCT_FORMAT_SIZE = 16, 20
DTYPE_CHARACTER = 13

core: Any = None


def widen() -> None:
    widen_standard_library()
    # numpy gives its C functions their docstrings later, and warns when it finds the wrappers in their place.
    warnings.filterwarnings("ignore", "add_newdoc")
    library.after_import["numpy._core._multiarray_umath"] = widen_core
    library.after_import["numpy.random.mtrand"] = widen_random


def widen_standard_library() -> None:
    def pointer_at(address: int) -> int:
        return ctypes.c_size_t.from_address(address).value

    def copy_all_but_letter(to: int, source: int, size: int) -> None:
        ctypes.memmove(to + POINTER_SIZE, source + POINTER_SIZE, size - POINTER_SIZE)

    for long, long_long in ("lq", "LQ"):
        to, source = (pointer_at(id(kept) + ARRAY_DESCRIPTOR) for kept in [array.array(long), array.array(long_long)])
        copy_all_but_letter(to, source, ARRAY_DESCRIPTOR_SIZE)
        formats = [struct.Struct(long), struct.Struct(long_long)]
        to, source = (pointer_at(pointer_at(id(kept) + STRUCT_CODES)) for kept in formats)
        copy_all_but_letter(to, source, STRUCT_FORMAT_SIZE)
    struct._clearcache()  # type: ignore[attr-defined]

    # Where they are equally wide, ctypes makes `c_int` a name of `c_long`.
    for sign, letter in [("", "i"), ("u", "I")]:
        integer = type(f"c_{sign}int", (ctypes._SimpleCData,), {"_type_": letter, "__module__": "ctypes"})
        wide = getattr(ctypes, f"c_{sign}longlong")
        vars(ctypes).update({f"c_{sign}int": integer, f"c_{sign}int32": integer, f"c_{sign}long": wide})


def widen_core(module: ModuleType) -> None:
    """Runs before numpy's Python modules take their names from `module`."""
    global core
    core = module
    types = core.typeinfo
    for name, letter in [("int32", b"i"), ("uint32", b"I"), ("int64", b"l"), ("uint64", b"L")]:
        ctypes.memmove(id(types[name]) + DTYPE_CHARACTER, letter, 1)
    types.update(intp=types["int64"], long=types["int64"], uintp=types["uint64"], ulong=types["uint64"])

    wrap(core.ndarray, "argmax argmin argsort argpartition nonzero searchsorted", giving_indices)
    wrap(core, "bincount count_nonzero lexsort ravel_multi_index unravel_index", giving_indices)
    wrap(core, "bincount ravel_multi_index unravel_index", taking_indices(0))
    wrap(core.ndarray, "take put repeat", taking_indices(1, "indices", "repeats"))
    wrap(core.ndarray, "choose", taking_indices(0))
    wrap(core.ndarray, "searchsorted", taking_indices(3, "sorter"))
    wrap(type(core.add), "reduceat", taking_indices(2, "indices"))
    where = core.where
    core.where = functools.wraps(where)(lambda *args: widened(where(*args)) if len(args) == 1 else where(*args))


def widen_random(mtrand: ModuleType) -> None:
    """Two of the old generator's methods fill an array of `np.long` through a pointer to C's `long`."""
    numpy = sys.modules["numpy"]
    narrow = SimpleNamespace(**{**vars(numpy), "long": numpy.int32, "intp": numpy.int32})

    def with_narrow_long(function: Function) -> Function:
        def call(*args: Any, **kwargs: Any) -> Any:
            vars(mtrand)["np"] = narrow
            try:
                return widened(function(*args, **kwargs))
            finally:
                vars(mtrand)["np"] = numpy

        return call

    names = "binomial multinomial"
    wrap(mtrand.RandomState, "binomial", taking_indices(1, "n"))
    wrap(mtrand.RandomState, names, with_narrow_long)
    vars(mtrand).update({name: getattr(mtrand._rand, name) for name in names.split()})


def widen_mpi(mpi: Any) -> None:
    # A buffer of 64-bit integers says `q` here, and `l` on a cluster.
    mpi._typedict.update(q=mpi.LONG, Q=mpi.UNSIGNED_LONG)
    narrow = mpi.Datatype.typestr.__get__
    _mpilab.make_mutable(mpi.Datatype)
    mpi.Datatype.typestr = property(lambda datatype: {"l": "i8", "L": "u8"}.get(datatype.typechar) or narrow(datatype))
    # A program that asks for `q` itself does mean `long long`.
    long_longs, from_code = {"q": mpi.LONG_LONG, "Q": mpi.UNSIGNED_LONG_LONG}, mpi.Datatype.fromcode
    mpi.Datatype.fromcode = staticmethod(lambda code: long_longs[code] if code in long_longs else from_code(code))


def wrap(owner: Any, names: str, wrapper: Callable[[Function], Function]) -> None:
    if isinstance(owner, type):
        _mpilab.make_mutable(owner)
    for name in names.split():
        function = getattr(owner, name)
        setattr(owner, name, functools.wraps(function)(wrapper(function)))


def giving_indices(function: Function) -> Function:
    def call(*args: Any, out: Any = None, **kwargs: Any) -> Any:
        result = widened(function(*args, **kwargs))
        if out is None:
            return result
        out[...] = result
        return out

    return call


def taking_indices(position: int, *keywords: str) -> Callable[[Function], Function]:
    def wrapper(function: Function) -> Function:
        def call(*args: Any, **kwargs: Any) -> Any:
            kwargs.update({name: narrowed(kwargs[name]) for name in keywords if name in kwargs})
            return function(*(narrowed(arg) if at == position else arg for at, arg in enumerate(args)), **kwargs)

        return call

    return wrapper


def widened(result: Any) -> Any:
    if isinstance(result, tuple):
        return tuple(map(widened, result))
    return result.astype("int64") if getattr(result, "dtype", None) == "int32" else result


def narrowed(indices: Any) -> Any:
    if isinstance(indices, (tuple, list)):
        return type(indices)(map(narrowed, indices)) if indices and hasattr(indices[0], "dtype") else indices
    if getattr(indices, "dtype", None) not in ("int64", "uint32"):
        return indices
    narrow = indices.astype("int32")
    if (narrow != indices).any():
        raise IndexError("an index or count is beyond any array that a rank can hold")
    return narrow
