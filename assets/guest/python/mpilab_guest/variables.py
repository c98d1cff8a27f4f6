"""Describes the program's call stack and variables, when the runtime wants them."""

import json
import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from types import BuiltinFunctionType, FrameType, FunctionType, ModuleType
from typing import Any

import _mpilab

from . import contents, loops, sources

ELEMENTS_SHIFT = 3
"""Above the bits of its answer to news, the runtime says how many values of each variable it wants now."""
LAST_WORDS_BYTES = 256 << 10
LONG_VARIABLES = 16
"""The variables of one stack together get as many values as so many long ones."""
MOST_VARIABLES = 200
TICKS_PER_GLIMPSE = 8
DEFINITIONS = (ModuleType, type, FunctionType, BuiltinFunctionType)

limits: dict[str, int] = {}
"""Empty in fast mode."""
last_words = bytearray()
ticks = 0


def install(given: dict[str, int]) -> None:
    global last_words
    limits.update(given)
    last_words = bytearray(LAST_WORDS_BYTES)
    _mpilab.tell(json.dumps({"variables": "lastWords"}), last_words)
    sources.on_computing.append(glimpse)
    loops.install()


def tell(occasion: str, frame: FrameType | None, most: int) -> None:
    """`most` is the number of values for each variable."""
    tell_frames(occasion, traceback.walk_stack(frame) if frame else [], most)


def tell_raised(error: BaseException) -> None:
    if limits:
        tell_frames("atEnd", reversed(list(traceback.walk_tb(error.__traceback__))), limits["lastElements"])


def tell_frames(occasion: str, frames: Iterable[tuple[FrameType, int]], most: int) -> None:
    # A program that is close to either limit must fail in its own code, if at all.
    with suppress(RecursionError, MemoryError):
        _mpilab.tell(json.dumps({"variables": {occasion: described(frames, most)}}))


def glimpse(frame: FrameType | None) -> None:
    """A rank that computes may be killed without a further word."""
    global ticks
    ticks += 1
    if ticks % TICKS_PER_GLIMPSE == 0:
        tell("computing", frame, LONG_VARIABLES)


def leave_last_words() -> None:
    """For `bridge.c`, in a rank that is stopped and can no longer call the runtime."""
    for most in (limits["lastElements"], LONG_VARIABLES) if limits else ():
        words = json.dumps(described(traceback.walk_stack(sys._getframe()), most)).encode()
        if len(words) < len(last_words):
            last_words[: len(words)] = words
            return


def described(frames: Iterable[tuple[FrameType, int]], most: int) -> dict[str, Any]:
    own = list(islice((it for it in frames if it[0].f_code.co_filename in sources.files), limits["frames"] + 1))
    left = most * LONG_VARIABLES

    def variables(scope: Any) -> list[Any]:
        nonlocal left
        found = []
        for name, value in islice(filter(is_variable, list(scope.items())), MOST_VARIABLES):
            allowed = min(most, max(left, LONG_VARIABLES // 2))
            describer = contents.Describer(allowed + 1)
            found.append([name, "", contents.NOT_RECORDED])
            # No object, however odd, may make the program fail by being looked at.
            with suppress(Exception):
                found[-1][1:] = contents.type_name(value), describer.content(value)
            left -= allowed - describer.left
        return found

    modules = {id(frame.f_globals): frame.f_globals for frame, _ in own[: limits["frames"]]}
    shown = [
        {
            "function": frame.f_code.co_qualname.replace(".<locals>", ""),
            "file": frame.f_code.co_filename,
            "line": line or 0,
            "variables": [] if frame.f_locals is frame.f_globals else variables(frame.f_locals),
            "globals": list(modules).index(id(frame.f_globals)),
            "loops": loops.around(frame, line or 0),
        }
        for frame, line in own[: limits["frames"]]
    ]
    return {"frames": shown, "globals": [variables(it) for it in modules.values()], "isCut": len(own) > len(shown)}


def is_variable(entry: tuple[Any, Any]) -> bool:
    name, value = entry
    return type(name) is str and not name.startswith(("__", ".")) and not issubclass(type(value), DEFINITIONS)
