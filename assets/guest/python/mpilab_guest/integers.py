"""Gives `long` and numpy's integers the 64 bits that they have on a cluster.

The build has changed the default integer in numpy's C code. That code still counts and indexes in 32 bits,
so the functions that give or take indices are wrapped here.
"""

import array
import ctypes
import functools
import gc
import struct
import sys
import warnings
from collections.abc import Callable
from types import ModuleType
from typing import Any

import _mpilab

from . import library, sources

type Function = Callable[..., Any]

POINTER_SIZE = 4
# Where CPython and numpy keep things, in bytes.
ARRAY_DESCRIPTOR, ARRAY_DESCRIPTOR_SIZE = 20, 32
STRUCT_CODES, STRUCT_FORMAT_SIZE = 16, 20
DTYPE_SCALAR, DTYPE_CHARACTER = 8, 13
ON_A_CLUSTER = {"maxsize": 2**63 - 1, "platform": "linux"}
WIDE_LETTERS = {"l": "q", "n": "q", "L": "Q", "N": "Q", "P": "Q"}

core: Any = None


def widen() -> None:
    widen_standard_library()
    # numpy gives its C functions their docstrings later, and warns when it finds the wrappers in their place.
    warnings.filterwarnings("ignore", "add_newdoc")
    library.after_import["numpy._core._multiarray_umath"] = widen_core
    library.after_import["numpy._core.strings"] = widen_strings
    library.after_import["csv"] = clamp_field_size


def widen_standard_library() -> None:
    def pointer_at(address: int) -> int:
        return ctypes.c_size_t.from_address(address).value

    def copy_all_but_letter(to: int, source: int, size: int) -> None:
        ctypes.memmove(to + POINTER_SIZE, source + POINTER_SIZE, size - POINTER_SIZE)

    for long, long_long in ("lq", "LQ"):
        to, source = (pointer_at(id(kept) + ARRAY_DESCRIPTOR) for kept in [array.array(long), array.array(long_long)])
        copy_all_but_letter(to, source, ARRAY_DESCRIPTOR_SIZE)
    for long, long_long in WIDE_LETTERS.items():
        formats = [struct.Struct(long), struct.Struct(long_long)]
        to, source = (pointer_at(pointer_at(id(kept) + STRUCT_CODES)) for kept in formats)
        copy_all_but_letter(to, source, STRUCT_FORMAT_SIZE)
    struct._clearcache()  # type: ignore[attr-defined]

    # Where they are equally wide, ctypes makes `c_int` a name of `c_long`.
    for sign, letter in [("", "i"), ("u", "I")]:
        integer = type(f"c_{sign}int", (ctypes._SimpleCData,), {"_type_": letter, "__module__": "ctypes"})
        wide = getattr(ctypes, f"c_{sign}longlong")
        vars(ctypes).update({f"c_{sign}int": integer, f"c_{sign}int32": integer, f"c_{sign}long": wide})
    vars(ctypes).update(c_ssize_t=ctypes.c_longlong, c_size_t=ctypes.c_ulonglong)

    # The interpreter keeps the members of its own classes behind this proxy.
    members, cast = gc.get_referents(vars(memoryview))[0], vars(memoryview)["cast"]
    members["cast"] = lambda view, format, *args, **more: cast(view, WIDE_LETTERS.get(format, format), *args, **more)
    sys._clear_internal_caches()


def widen_core(module: ModuleType) -> None:
    """Runs before numpy's Python modules take their names from `module`."""
    global core
    core = module
    types = core.typeinfo
    for name, letter in [("int32", b"i"), ("uint32", b"I"), ("int64", b"l"), ("uint64", b"L")]:
        ctypes.memmove(id(types[name]) + DTYPE_CHARACTER, letter, 1)
    # C's `int` and `long` are equally wide, so numpy has two classes for what a cluster has one.
    for alias, name in [("intc", "int32"), ("uintc", "uint32")]:
        ctypes.memmove(id(types[alias]) + DTYPE_SCALAR, id(types[name]) + DTYPE_SCALAR, POINTER_SIZE)
    types.update(intp=types["int64"], long=types["int64"], uintp=types["uint64"], ulong=types["uint64"])

    _mpilab.guard_indices(core.ndarray, core.flatiter, raise_out_of_bounds)
    wrap(core.ndarray, "argmax argmin argsort argpartition nonzero searchsorted", giving_indices)
    wrap(core.ndarray, "argmax argmin", with_out_by_keyword)
    wrap(core, "bincount count_nonzero lexsort ravel_multi_index unravel_index", giving_indices)
    wrap(core, "bincount ravel_multi_index unravel_index", taking_indices(0))
    wrap(core.ndarray, "take put repeat", taking_indices(1, "indices", "repeats"))
    wrap(core.ndarray, "partition argpartition", taking_indices(1, "kth"))
    wrap(core.ndarray, "choose", taking_indices(0))
    wrap(core.ndarray, "searchsorted", taking_indices(3, "sorter"))
    wrap(type(core.add), "reduceat at", taking_indices(2, "indices"))
    where = core.where
    core.where = functools.wraps(where)(lambda *args: widened(where(*args)) if len(args) == 1 else where(*args))


def widen_strings(strings: ModuleType) -> None:
    wrap(strings, "str_len find rfind index rindex count", giving_indices)


def clamp_field_size(csv: ModuleType) -> None:
    """Programs lift this limit with `sys.maxsize`."""
    wrap(csv, "field_size_limit", lambda limit: lambda *size: limit(*(min(one, 2**31 - 1) for one in size)))


def show_cluster_in_sys() -> None:
    """Only to the program: the library must know what the interpreter really is."""
    real = {name: vars(sys).pop(name) for name in ON_A_CLUSTER}

    def attribute(name: str) -> Any:
        if name not in real:
            raise AttributeError(f"module 'sys' has no attribute {name!r}", name=name, obj=sys)
        return (ON_A_CLUSTER if sys._getframe(1).f_code.co_filename in sources.files else real)[name]

    vars(sys)["__getattr__"] = attribute


def refuse(what: str) -> None:
    sys.modules["mpilab_guest.failure"].refuse(what)


def raise_out_of_bounds(indexed: Any, index: Any) -> None:
    """For an index with a number of more than 32 bits, in numpy's words."""
    if not isinstance(indexed, core.ndarray):
        raise IndexError(f"index {_mpilab.wide_index(index)} is out of bounds for size {len(indexed)}")
    parts = [part for part in (index if isinstance(index, tuple) else (index,)) if part is not None]
    at = next(at for at, part in enumerate(parts) if _mpilab.wide_index(part))
    axis = at + (indexed.ndim - len(parts) if any(part is ... for part in parts[:at]) else 0)
    # Otherwise numpy has another complaint.
    if 0 <= axis < indexed.ndim:
        number, size = _mpilab.wide_index(parts[at]), indexed.shape[axis]
        raise IndexError(f"index {number} is out of bounds for axis {axis} with size {size}")


def widen_mpi(mpi: Any) -> None:
    # A buffer of 64-bit integers says `q` here, and `l` on a cluster.
    mpi._typedict.update(q=mpi.LONG, Q=mpi.UNSIGNED_LONG)
    narrow, strings = mpi.Datatype.typestr.__get__, {"l": "i8", "n": "i8", "p": "i8", "L": "u8"}
    _mpilab.make_mutable(mpi.Datatype)
    mpi.Datatype.typestr = property(lambda datatype: strings.get(datatype.typechar) or narrow(datatype))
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


def with_out_by_keyword(function: Function) -> Function:
    return lambda self, axis=None, out=None, **kwargs: function(self, axis, out=out, **kwargs)


def taking_indices(position: int, *keywords: str) -> Callable[[Function], Function]:
    def wrapper(function: Function) -> Function:
        def call(*args: Any, **kwargs: Any) -> Any:
            if _mpilab.wide_index([*args[position : position + 1], *map(kwargs.get, keywords)]):
                refuse(function.__name__)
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
    return indices.astype("int32") if getattr(indices, "dtype", None) in ("int64", "uint32") else indices
