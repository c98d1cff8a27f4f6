"""Fills what `np.empty` gives with a pattern, and shows the runtime what the program prints.

`src/check/numbers/arrays.rs` knows the pattern, and judges whether numbers are unset.
"""

import ast
import builtins
import functools
import json
import math
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

import _mpilab
import numpy

from . import sources

type Function = Callable[..., Any]

QUIET_NAN, WIDE, MIDDLE, TWIST = 0x7FC0_0000, 0x7FFD_A500, 0x8000, 0xA5A5
FILLED_AT_EACH_END = 1 << 20
"""Bytes. A rank pays only for the memory that it touches."""
MOST_PRINTED = 1000

rank = 0
patterns: dict[tuple[str, int], dict[int, int]] = {}
"""By the line that makes the array, and then by the size of a number."""


def install(own_rank: int) -> None:
    global rank
    rank = own_rank
    numpy.empty, numpy.empty_like = filling(numpy.empty), filling(numpy.empty_like)
    builtins.print = printing(builtins.print)
    arrayprint = sys.modules["numpy._core.arrayprint"]
    arrayprint._array2string = printing(arrayprint._array2string, 1)  # type: ignore[attr-defined]
    for scalar in (numpy.float64, numpy.float32, numpy.int64):
        _mpilab.make_mutable(scalar)
        scalar.__format__ = printing(scalar.__format__, 1)


def number_size(array: Any) -> int:
    """0 unless its numbers can hold a pattern."""
    size = array.itemsize // 2 if array.dtype.kind == "c" else array.itemsize
    return size if size in (4, 8) and array.dtype.kind in "iufc" and array.dtype.isnative else 0


def filling(make: Function) -> Function:
    @functools.wraps(make)
    def empty(*args: Any, **kwargs: Any) -> Any:
        array, frame = make(*args, **kwargs), sys._getframe(1)
        if frame.f_code.co_filename in sources.files and type(array) is numpy.ndarray and (size := number_size(array)):
            words, count = array.ravel("K").view(f"u{size}"), FILLED_AT_EACH_END // size
            words[:count] = words[-count:] = patterns_at(frame).get(size, 0)
        return array

    return empty


def patterns_at(frame: FrameType) -> dict[int, int]:
    place = (frame.f_code.co_filename, frame.f_lineno)
    if place not in patterns:
        site = sources.site_of(*place)
        _, name = sources.calls_in(place[0]).get(sources.end_of_instruction(frame), (None, None))
        _mpilab.tell(json.dumps({"empty": {"site": site, "name": name or assigned_on(*place)}}))
        narrow, wide = QUIET_NAN | rank << 16 | site ^ TWIST, (WIDE | rank) << 32 | (site ^ TWIST) << 16 | MIDDLE
        patterns[place] = {4: narrow, 8: wide} if site < 1 << 16 and rank < 64 else {}
    return patterns[place]


def assigned_on(file: str, line: int) -> str | None:
    """As in `whole = np.empty(n) if rank == 0 else None`."""
    nodes = ast.walk(sources.tree_of(file))
    return next((ast.unparse(it.targets[0]) for it in nodes if isinstance(it, ast.Assign) and it.lineno == line), None)


def printing(function: Function, shown: int | None = None) -> Function:
    """The function prints so many of its arguments, or all."""

    @functools.wraps(function)
    def watched(*args: Any, **kwargs: Any) -> Any:
        for argument in args[:shown]:
            # An array comes back here when it is turned into text.
            if shown or not isinstance(argument, numpy.ndarray):
                show(argument)
        return function(*args, **kwargs)

    return watched


def show(value: Any) -> None:
    if isinstance(value, float) and not math.isnan(value):
        return
    if type(value) in (list, tuple):
        for item in value[:MOST_PRINTED]:
            if isinstance(item, (float, numpy.generic)):
                show(item)
    elif isinstance(value, (float, numpy.generic, numpy.ndarray)) and (
        size := number_size(array := numpy.asarray(value))
    ):
        # Of a long array only the corners are printed.
        edge = numpy.get_printoptions()["edgeitems"]
        if array.size > numpy.get_printoptions()["threshold"]:
            array = sys.modules["numpy._core.arrayprint"]._leading_trailing(array, edge)
        frame = sources.calling_frame()
        if frame and not is_quiet(sys._getframe(1), frame):
            site = sources.site_of(frame.f_code.co_filename, frame.f_lineno)
            news = {"printed": {"site": site, "size": size, "isReal": array.dtype.kind in "fc"}}
            _mpilab.tell(json.dumps(news), numpy.ascontiguousarray(array))


def is_quiet(inner: FrameType | None, own: FrameType) -> bool:
    """Whether the lab itself asked for the text, for a picture."""
    while inner and inner is not own:
        if inner.f_globals.get("__package__") == __package__ and inner.f_globals is not globals():
            return True
        inner = inner.f_back
    return False


def mask(value: Any) -> Any:
    """For an array or a number, which of its elements hold the pattern; `None` if it cannot hold one."""
    array = numpy.asarray(value)
    if array.dtype.kind == "c":
        return mask(array.real)
    if not (size := number_size(array)):
        return None
    bits, sites = array.view(f"u{size}"), 2 + 2 * sum(file.text.count("\n") + 1 for file in sources.files.values())
    if size == 8:
        return bits >> 40 & 0x7F_FFFF == WIDE >> 8
    found = (bits >> 22 & 0x1FF == QUIET_NAN >> 22) & (bits & 0xFFFF ^ TWIST < sites)
    return found if array.dtype.kind == "f" else found & numpy.isin(bits, [it.get(4, 0) for it in patterns.values()])
