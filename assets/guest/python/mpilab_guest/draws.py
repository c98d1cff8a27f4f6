"""Tells the runtime a digest of the random numbers that a rank has drawn, from the states of its generators."""

import binascii
import functools
import json
import pickle
import random
from collections.abc import Callable
from types import FrameType
from typing import Any

import _mpilab
import numpy

from . import sources

type Function = Callable[..., Any]

GENERATORS = (random.Random, numpy.random.RandomState, numpy.random.Generator)
SENDS_OBJECT = {"send", "isend", "ssend", "gather", "allgather", "reduce", "allreduce", "scan", "exscan"}
MOST_GENERATORS, MOST_NUMBERS = 8, 64

looks_left = 0
"""A look at the states takes longer than an MPI call, so only a run's first calls get one."""
seeded: dict[int, tuple[Any, int, int]] = {}
"""By id: a generator, the digest of the state that it began with, and the site of its seeding."""


def install() -> None:
    global looks_left
    looks_left = 200
    random.seed = seeding(random.seed, random._inst)
    numpy.random.seed = seeding(numpy.random.seed, numpy.random.mtrand._rand)
    numpy.random.default_rng = seeding(numpy.random.default_rng, None)


def seeding(function: Function, shared: Any) -> Function:
    @functools.wraps(function)
    def seed(*args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        generator = result if shared is None else shared
        if looks_left and len(seeded) < MOST_GENERATORS:
            seeded[id(generator)] = (generator, state_of(generator), sources.current_site())
        return result

    return seed


def state_of(generator: Any) -> int:
    if isinstance(generator, random.Random):
        state = random.Random.getstate(generator)
    else:
        state = (getattr(generator, "bit_generator", None) or generator._bit_generator).state
    return binascii.crc32(pickle.dumps(state))


def tell(frame: FrameType | None, method: str, args: tuple[Any, ...]) -> None:
    """Before a step."""
    global looks_left
    if method.startswith(("Get_", "Wtime")):
        return
    looks_left -= 1
    named = [*frame.f_locals.values(), *frame.f_globals.values()] if frame else []
    known = {id(it): (it, 0, 0) for it in named if issubclass(type(it), GENERATORS)} | seeded
    drawn = [(state, site) for it, first, site in known.values() if (state := state_of(it)) != first]
    if not drawn:
        return
    news: dict[str, Any] = {"digest": binascii.crc32(repr(drawn).encode()) if looks_left else 0, "site": drawn[-1][1]}
    if method.islower():
        sent = args[1] if method in SENDS_OBJECT and len(args) > 1 else None
        numbers = numbers_in(sent)[:MOST_NUMBERS]
        news["object"] = {"content": binascii.crc32(pickle.dumps(sent)), "numbers": numbers} if numbers else None
        news["digest"] *= bool(numbers)
    _mpilab.tell(json.dumps({"drawn": news}))


def numbers_in(value: Any) -> list[float]:
    if isinstance(value, (int, float, numpy.integer, numpy.floating)):
        return [float(value)] if abs(value) < 1e300 else []
    if isinstance(value, numpy.ndarray) and value.dtype.kind in "iuf":
        value = value.flat[:MOST_NUMBERS].tolist()
    if type(value) not in (list, tuple) or not all(isinstance(it, (int, float, numpy.number)) for it in value):
        return []
    return [number for item in value[:MOST_NUMBERS] for number in numbers_in(item)]
