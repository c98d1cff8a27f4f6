"""The values of all the objects that some variables lead to, in a form that can be compared."""

import array
import builtins
import functools
import math
import sys
import types
from collections import OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import _mpilab
import numpy

BYTES_PER_OBJECT = 1024
HEAP_TYPE, CANNOT_BE_MADE = 1 << 9, 1 << 7

PURE_BUILTINS = "abs all any bin chr divmod format hex isinstance issubclass iter len max min next ord pow print repr"
PURE_FUNCTIONS = {
    *(getattr(builtins, name) for name in f"{PURE_BUILTINS} round sorted sum".split()),
    *(function for function in vars(math).values() if callable(function)),
    _mpilab.sleep,
    sys.exit,
}
"""They change nothing but their arguments."""
HANDLES = "Comm Intracomm Intercomm Topocomm Cartcomm Graphcomm Distgraphcomm Request Prequest Message Datatype Op Win"
VALUES = {bool, int, str, bytes, range, type(None), type(...)}
STATELESS = (
    *(types.WrapperDescriptorType, types.MethodDescriptorType, types.ClassMethodDescriptorType, numpy.ufunc),
    *(types.MemberDescriptorType, types.GetSetDescriptorType, type(namedtuple("Any", "one").one)),  # type: ignore[attr-defined]
)


class Unknown(Exception):
    """The state may hide where it cannot be read, or is too large."""


def cell_contents(cell: types.CellType) -> list[Any]:
    try:
        return [cell.cell_contents]
    except ValueError:
        return []


def array_contents(values: Any) -> list[Any]:
    if values.dtype.hasobject or values.nbytes > 1 << 20:
        raise Unknown
    return [str(values.dtype), *values.shape, values.tobytes()]


def function_contents(function: types.FunctionType) -> list[Any]:
    if function.__globals__.get("__package__") != __package__:
        return [function.__defaults__, function.__kwdefaults__, function.__closure__, id(function.__code__)]
    # The runtime sees all that a step does.
    if function.__code__.co_name != "step":
        raise Unknown
    return [id(function)]


def builtin_contents(function: types.BuiltinFunctionType) -> list[Any]:
    if function in PURE_FUNCTIONS:
        return [id(function)]
    if isinstance(function.__self__, (types.ModuleType, type(None))):
        raise Unknown
    return [function.__name__, function.__self__]


def pairs(items: Iterable[tuple[Any, Any]]) -> list[Any]:
    return [part for pair in items for part in pair]


CONTENTS: dict[type, Callable[[Any], Iterable[Any]]] = {
    **{kind: kind.__iter__ for kind in (list, tuple, set, frozenset, deque)},
    **{kind: lambda value, kind=kind: [kind.__repr__(value)] for kind in (int, float, complex, str)},
    **{kind: lambda _: [] for kind in (object, types.ModuleType)},
    **{kind: lambda value: [bytes(memoryview(value))] for kind in (bytearray, array.array)},
    **{kind: lambda wrapper: [wrapper.__func__] for kind in (staticmethod, classmethod)},
    **{kind: array_contents for kind in (numpy.ndarray, *set(numpy.sctypeDict.values()))},
    dict: lambda items: pairs(dict.items(items)),
    OrderedDict: lambda items: pairs(OrderedDict.items(items)),
    defaultdict: lambda items: [items.default_factory, *pairs(dict.items(items))],
    types.SimpleNamespace: lambda space: pairs(vars(space).items()),
    types.CellType: cell_contents,
    types.FunctionType: function_contents,
    types.BuiltinFunctionType: builtin_contents,
    types.MethodType: lambda method: [method.__func__, method.__self__],
    property: lambda methods: [methods.fget, methods.fset, methods.fdel],
    functools.partial: lambda call: [call.func, call.args, call.keywords],
}
"""For the classes written in C whose whole state can be read, what an instance holds beside its attributes."""


def adopt(mpi: Any) -> None:
    for name in HANDLES.split():
        CONTENTS[getattr(mpi, name)] = lambda given: [given.handle]
    CONTENTS[mpi.Status] = lambda status: [status.source, status.tag, status.error, status.count]


def is_written_in_python(kind: type) -> bool:
    makes_itself = isinstance(vars(kind).get("__new__"), types.BuiltinFunctionType)
    return kind.__flags__ & (HEAP_TYPE | CANNOT_BE_MADE) == HEAP_TYPE and not makes_itself and kind not in CONTENTS


class State:
    def __init__(self, scopes: list[tuple[Any, set[str]]], attributes: set[str], room: int) -> None:
        """Follows only the named variables of each scope, and the named attributes."""
        self.attributes, self.size = sorted(attributes), 0
        queue = [found for scope, names in scopes for found in self.named(scope, sorted(names))]
        numbers: dict[int, int] = {}
        parts: list[Any] = []
        for value in queue:
            kind = type(value)
            self.size += 1 + (len(value) // BYTES_PER_OBJECT if kind in (str, bytes) else 0)
            if kind in VALUES or kind is float:
                parts.append((kind, value.hex() if kind is float else value))
            elif id(value) in numbers:
                parts.append(numbers[id(value)])
            else:
                numbers[id(value)] = len(parts)
                if kind in (list, tuple, dict, set) and len(value) > room:
                    raise Unknown
                held = self.held_by(value)
                parts.append((id(kind), len(held)))
                queue += held
            if max(self.size, len(queue)) > room:
                raise Unknown
        self.parts = tuple(parts)

    def __hash__(self) -> int:
        return self.size

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.parts == other.parts

    def named(self, scope: Mapping[str, Any], names: list[str]) -> list[Any]:
        return pairs((name, scope[name]) for name in names if name in scope)

    def held_by(self, value: Any) -> list[Any]:
        kind = type(value)
        # What a program prints, it cannot read back.
        if issubclass(kind, STATELESS) or value is sys.__stdout__ or value is sys.__stderr__:
            return [id(value)]
        if issubclass(kind, type):
            return [id(value), kind, *self.in_classes(value)]
        base = next(base for base in kind.__mro__ if not is_written_in_python(base))
        if base not in CONTENTS:
            raise Unknown
        own = object.__getattribute__(value, "__dict__") if kind.__dictoffset__ else {}
        return [*CONTENTS[base](value), kind, *self.named(own, self.attributes), *self.in_slots(value)]

    def in_classes(self, kind: type) -> list[Any]:
        """Python calls the special methods without their names."""
        found = []
        for members in (vars(base) for base in kind.__mro__ if is_written_in_python(base)):
            special = [name for name in members if name.startswith("__") and callable(members[name])]
            found += self.named(members, self.attributes + special)
        return found

    def in_slots(self, value: Any) -> list[Any]:
        found = []
        for members in (vars(base) for base in type(value).__mro__ if is_written_in_python(base)):
            for slot in (members.get(name) for name in self.attributes):
                if isinstance(slot, types.MemberDescriptorType):
                    try:
                        found += [slot, slot.__get__(value)]
                    except AttributeError:
                        continue
        return found
