"""Describes a value for `guest::variables::described`, without running any of the program's own code."""

import array
import math
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterable
from enum import Enum
from itertools import islice
from types import MemberDescriptorType, SimpleNamespace
from typing import Any

import numpy

from . import sources, unset

DEEPEST = 6
CHARACTERS_OF_A_VALUE = 16
MOST_FIELDS = 64
LARGEST_WRITTEN = 10**60
NOT_RECORDED = ["more"]
COLLECTIONS: tuple[Any, ...] = (list, tuple, set, frozenset, deque, array.array, bytearray, bytes)


def type_name(value: Any) -> str:
    kind = type(value)
    if kind is numpy.ndarray:
        return f"{value.dtype.name if value.dtype.names else dtype_name(value.dtype)}{list(value.shape)}"
    return kind.__name__


names_of_dtypes: dict[Any, str] = {}


def dtype_name(dtype: Any) -> str:
    """numpy takes long to spell one."""
    return names_of_dtypes.get(dtype) or names_of_dtypes.setdefault(dtype, str(dtype))


def is_own(kind: type) -> bool:
    spec = getattr(sys.modules.get(kind.__module__), "__spec__", None)
    return kind.__module__ == "__main__" or any(
        str(getattr(spec, "origin", "")).endswith(f"/{it}") for it in sources.files
    )


class Describer:
    """A subclass may override any method, so only those of the built-in classes are called."""

    def __init__(self, most: int) -> None:
        self.left = most

    def content(self, value: Any, depth: int = 0) -> Any:
        self.left -= 1
        kind = type(value)
        if kind is int:
            return value if -(2**63) < value < 2**63 else str(value) if abs(value) < LARGEST_WRITTEN else NOT_RECORDED
        if kind is float:
            return value if math.isfinite(value) else None if unset.mask(value) else repr(value)
        if kind is bool:
            return value
        if value is None or kind is range:
            return repr(value)
        if kind is complex:
            return ["list", [self.content(value.real), self.content(value.imag)], 2]
        if issubclass(kind, Enum):
            return f"{kind.__name__}.{object.__getattribute__(value, '_name_')}"
        if issubclass(kind, str):
            return self.text(value)
        return self.compound(value, kind, depth + 1) if depth < DEEPEST else NOT_RECORDED

    def text(self, value: str) -> Any:
        most = max(self.left, CHARACTERS_OF_A_VALUE) * CHARACTERS_OF_A_VALUE // 4
        text = str.__getitem__(value, slice(most)).encode(errors="replace").decode()
        self.left -= len(text) // CHARACTERS_OF_A_VALUE
        return ["text", text, str.__len__(value) > most]

    def compound(self, value: Any, kind: type, depth: int) -> Any:
        if issubclass(kind, (numpy.ndarray, numpy.generic)):
            plain = numpy.asarray(value)
            content = self.elements(plain, depth)
            return ["single", content] if plain.dtype.char in "efF" else content
        if issubclass(kind, dict):
            entries = self.each(dict.items(value))
            return [
                "map",
                [[self.content(key, depth), self.content(it, depth)] for key, it in entries],
                dict.__len__(value),
            ]
        if issubclass(kind, tuple) and type(names := vars(kind).get("_fields")) is tuple:
            return self.fields(zip(names, tuple.__iter__(value), strict=False), depth)
        for base in COLLECTIONS:
            if issubclass(kind, base):
                return [
                    "list",
                    [self.content(it, depth) for it in self.each(base.__iter__(value))],
                    base.__len__(value),
                ]
        if kind.__module__ == "mpi4py.MPI" and kind.__name__ == "Status":
            return self.fields([("source", value.source), ("tag", value.tag)], depth)
        if kind.__module__ == "mpi4py.MPI" and hasattr(kind, "handle"):
            return ["handle", value.handle]
        if issubclass(kind, (int, float)):
            return self.content(int.__int__(value) if issubclass(kind, int) else float.__float__(value))
        if kind in (Namespace, SimpleNamespace) or is_own(kind):
            return self.fields(attributes(value), depth)
        return f"<{kind.__name__}>"

    def each(self, items: Iterable[Any]) -> Iterable[Any]:
        for item in items:
            if self.left <= 0:
                return
            yield item

    def fields(self, named: Iterable[tuple[Any, Any]], depth: int) -> Any:
        shown = [(name, it) for name, it in islice(named, MOST_FIELDS) if type(name) is str]
        # Once all room is used, objects that refer to each other must not go on multiplying.
        return ["fields", [[name, self.content(it, depth if self.left > 0 else DEEPEST)] for name, it in shown]]

    def elements(self, values: Any, depth: int) -> Any:
        if values.ndim > 1 or values.ndim and values.dtype.names:
            rows = (values[index, ...] for index in self.each(range(min(len(values), max(self.left, 0)))))
            return ["list", [self.elements(row, depth) for row in rows], len(values)]
        if values.dtype.names:
            return ["fields", [[name, self.elements(values[name], depth)] for name in values.dtype.names]]
        if values.dtype.char in "gG":
            return NOT_RECORDED
        if values.ndim == 0:
            self.left = max(self.left, 1)
            return self.elements(values.reshape(1), depth)[1][0]
        part = values[: max(self.left, 0)]
        first = part.tolist()
        # What marks an unset number is a NaN, or a huge integer.
        if values.dtype.kind in "iubf" and sum(map(abs, first)) < (math.inf if values.dtype.kind == "f" else 2**30):
            self.left -= len(first) or 1
            return ["list", first, len(values)]
        mask = unset.mask(part)
        contents = [self.content(it, depth) for it in first]
        return ["list", [None if mask is not None and mask[at] else it for at, it in enumerate(contents)], len(values)]


def attributes(value: Any) -> Iterable[tuple[str, Any]]:
    """Those that are stored in the object, which leaves out properties."""
    for kind in reversed(type(value).__mro__):
        for name, member in vars(kind).items() if "__slots__" in vars(kind) else ():
            if type(member) is MemberDescriptorType:
                try:
                    yield name, member.__get__(value)
                except AttributeError:
                    continue
    if type(value).__dictoffset__:
        yield from dict.items(object.__getattribute__(value, "__dict__"))
