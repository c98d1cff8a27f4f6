"""Lets a function under `functools.cache` recurse as deeply as on a cluster.

The cache in C takes the browser's stack at each level, which lasts for some hundreds. The one in Python takes none.
"""

import functools
import sys
from collections.abc import Callable
from typing import Any

import _mpilab

from . import library, sources

FRAMES_PER_LEVEL = 2
"""The cache's own and the one below, which a cluster does not count against the recursion limit."""


def install() -> None:
    in_c = vars(functools)["_lru_cache_wrapper"]
    in_python = functools_without_c()["_lru_cache_wrapper"]

    def cached(function: Any, *settings: Any) -> Any:
        is_programs = getattr(getattr(function, "__code__", None), "co_filename", None) in sources.files
        return in_python(uncounted(function), *settings) if is_programs else in_c(function, *settings)

    vars(functools)["_lru_cache_wrapper"] = cached


def functools_without_c() -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "functools"}
    accelerator, sys.modules["_functools"] = sys.modules["_functools"], None  # type: ignore[assignment]
    exec(_mpilab.library_code(*library.places["functools"][:2]), names)  # noqa: S102
    sys.modules["_functools"] = accelerator
    return names


def uncounted(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        _mpilab.allow_frames(FRAMES_PER_LEVEL)
        try:
            return function(*args, **kwargs)
        finally:
            _mpilab.allow_frames(-FRAMES_PER_LEVEL)

    return call
