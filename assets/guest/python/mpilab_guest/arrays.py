"""Tells the runtime about the arrays among a call's arguments."""

import array
import functools
import json
from collections.abc import Iterator
from typing import Any

import _mpilab
import numpy

MOST_FIELDS = 256
OWNERS = (numpy.ndarray, array.array, bytes, bytearray)


def describe(argument: Any, name: str | None) -> None:
    given = argument[0] if isinstance(argument, (list, tuple)) and argument else argument
    if isinstance(given, (numpy.ndarray, numpy.generic)):
        # Pictures lay a shape out row by row.
        shape = given.shape if given.flags.c_contiguous else (given.size,)
        order = None if given.flags.c_contiguous else (given.shape, given.flags.f_contiguous)
        _mpilab.tell(news(name, given.dtype, shape, order), given, owner_of(given))
    elif isinstance(given, array.array) and given.typecode not in "uw":
        _mpilab.tell(news(name, numpy.dtype(given.typecode), (len(given),)), given, given)
    elif hasattr(type(given), "__buffer__"):
        _mpilab.tell(news(name, None, ()), given, owner_of(given))


def owner_of(view: Any) -> Any:
    """With a derived datatype, a call may rightly reach beyond a view into the array that it is part of."""
    while (base := view.obj if isinstance(view, memoryview) else getattr(view, "base", None)) is not None:
        view = base
    return view if isinstance(view, OWNERS) else None


@functools.lru_cache(maxsize=1024)
def news(
    name: str | None, dtype: Any, shape: tuple[int, ...], order: tuple[tuple[int, ...], bool] | None = None
) -> str:
    fields = list(numbers_in(dtype, 0)) if dtype is not None and dtype.itemsize <= MOST_FIELDS * 8 else []
    # Arrays of bytes hold data of any type.
    is_typed = any(size > 1 or kind == "bool" for _, kind, size in fields)
    layout = {"dtype": dtype_name(dtype), "itemSize": dtype.itemsize, "otherOrder": order} if dtype is not None else {}
    return json.dumps({"array": {"name": name, "shape": shape, "fields": fields if is_typed else [], **layout}})


def dtype_name(dtype: Any) -> str:
    """A structured dtype prints as a table of formats and offsets, which is too long for a caption."""
    if dtype.names:
        return "{" + ", ".join(f"{name}: {dtype_name(dtype[name])}" for name in dtype.names) + "}"
    if dtype.subdtype:
        return dtype_name(dtype.base) + "".join(f"[{length}]" for length in dtype.shape)
    return str(dtype)


def numbers_in(dtype: Any, offset: int) -> Iterator[tuple[int, str, int]]:
    """The offset, kind and size of each number in an element."""
    if dtype.names:
        for name in dtype.names:
            field, start = dtype.fields[name][:2]
            yield from numbers_in(field, offset + start)
    elif dtype.subdtype:
        for start in range(0, dtype.itemsize, dtype.base.itemsize or 1):
            yield from numbers_in(dtype.base, offset + start)
    else:
        kind = {"f": "real", "c": "real", "b": "bool", "O": "object"}.get(dtype.kind, "integer")
        size = {"c": dtype.itemsize // 2, "U": 4, "S": 1, "V": 1}.get(dtype.kind, dtype.itemsize)
        yield from ((offset + start, kind, size) for start in range(0, dtype.itemsize, size))
