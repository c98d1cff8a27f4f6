"""Gives the program's `hash` the cluster's values, and tells the runtime where ranks rely on that of a string."""

import builtins
import functools
import json
import math
import numbers
import sys
import zlib
from collections.abc import Callable
from typing import Any, ClassVar

import _mpilab

from . import sources

MODULUS, NARROW_MODULUS = 2**61 - 1, 2**31 - 1
WORD = 2**64 - 1
HASH_OF_NONE = 0xFCA86420
PRIMES = (11400714785074694791, 14029467366897019727, 2870177450012600261)
"""xxHash's, with which Python combines the hashes of a tuple."""
ARITHMETIC = "add radd sub rsub mul rmul floordiv and rand or ror xor rxor lshift rshift abs neg invert"

narrow_hash = builtins.hash
salt = 0
ranks = 1
"""1 where nothing is checked."""
last_hashed: Any = None
"""By a `__hash__` method."""
is_in_use = False


def install(rank: int, ranks_to_check: int) -> None:
    """Each rank has the same salt in every run, so that a run can be repeated."""
    global salt, ranks
    salt, ranks = zlib.crc32(b"rank %d" % rank), ranks_to_check
    _mpilab.salt_hashes(salt)
    builtins.hash = program_hash


@functools.wraps(narrow_hash, assigned=("__name__", "__qualname__", "__module__", "__doc__"))
def program_hash(value: Any, /) -> int:
    global last_hashed
    frame = sys._getframe(1)
    # Dictionaries and sets need the hashes that they would find themselves.
    if frame.f_code.co_name == "__hash__" or frame.f_code.co_filename not in sources.files:
        last_hashed = value if type(value) in (str, tuple) else None
        return narrow_hash(value)
    last_hashed = None
    result = wide_hash(value)
    if ranks > 1 and (has_text(last_hashed) or has_text(value)):
        return salted_at(sources.site_of(frame.f_code.co_filename, frame.f_lineno))(result)
    return result


def has_text(value: Any) -> bool:
    return isinstance(value, (str, bytes)) or isinstance(value, (tuple, frozenset)) and any(map(has_text, value))


def wide_hash(value: Any) -> int:
    """As on a 64-bit machine. Where that depends on addresses, or on a class's own method, it stays narrow."""
    narrow = narrow_hash(value)
    method: object = type(value).__hash__
    if isinstance(value, (str, bytes)) and value:
        # A dictionary narrows this to the string's own hash again, should a key's `__hash__` return it.
        high = ((narrow ^ salt) * PRIMES[0] & WORD) >> 33
        return (abs(narrow) + NARROW_MODULUS * (high + 1)) * (-1 if narrow < 0 else 1)
    if method is tuple.__hash__:
        return hash_of_tuple(value)
    if method is frozenset.__hash__:
        return hash_of_frozenset(value)
    if isinstance(value, numbers.Integral):
        return hash_of_ratio(int(value), 1)
    if hasattr(value, "as_integer_ratio") and math.isfinite(value):
        return hash_of_ratio(*value.as_integer_ratio())
    if isinstance(value, complex):
        return signed(wide_hash(value.real) + sys.hash_info.imag * wide_hash(value.imag), -2)
    return HASH_OF_NONE if value is None else narrow


def hash_of_ratio(numerator: int, denominator: int) -> int:
    size = abs(numerator) * pow(denominator, -1, MODULUS) % MODULUS if denominator % MODULUS else sys.hash_info.inf
    return signed(-size if numerator < 0 else size, -2)


def hash_of_tuple(items: tuple[Any, ...]) -> int:
    total = PRIMES[2]
    for item in items:
        total = total + wide_hash(item) * PRIMES[1] & WORD
        total = (total << 31 | total >> 33) * PRIMES[0] & WORD
    return signed(total + (len(items) ^ PRIMES[2] ^ 3527539), 1546275796)


def hash_of_frozenset(items: frozenset[Any]) -> int:
    total = (len(items) + 1) * 1927868237
    for one in map(wide_hash, items):
        total ^= (one ^ 89869747 ^ one << 16) * 3644798167 & WORD
    return signed((total ^ total >> 11 ^ total >> 25) * 69069 + 907133923, 590923713)


def signed(bits: int, in_place_of_minus_one: int) -> int:
    number = (bits + 2**63 & WORD) - 2**63
    return in_place_of_minus_one if number == -1 else number


def tell(members: int | None, site: int) -> None:
    """The hash of a string, or the order of a set with this digest, decides something for other ranks."""
    _mpilab.tell(json.dumps({"salted": {"members": members, "site": site}}))


class Salted(int):
    """A number that comes from the hash of a string."""

    __slots__ = ()
    site: ClassVar[int | None]
    """Of the call of `hash`, until it has been told."""

    def __mod__(self, count: Any) -> Any:
        if isinstance(count, numbers.Integral) and 1 < int(count) <= ranks:
            self.decide()
        return self.derived(int.__mod__(self, count))

    def __eq__(self, other: object) -> bool:
        # A plain number of that size is a hash that came in a message.
        if type(other) is int and abs(other) > NARROW_MODULUS:
            self.decide()
        return int.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        self.decide()
        return int, (int(self),)

    def __copy__(self, _: Any = None) -> Salted:
        return self

    __deepcopy__ = __copy__

    def derived(self, result: Any) -> Any:
        return type(self)(result) if type(result) is int else result

    def decide(self) -> None:
        if self.site is not None:
            tell(None, self.site)
            type(self).site = None


def keeping_salt(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda number, *others: number.derived(operation(number, *others))


for operation in ARITHMETIC.split():
    setattr(Salted, f"__{operation}__", keeping_salt(getattr(int, f"__{operation}__")))


@functools.cache
def salted_at(site: int) -> type[int]:
    global is_in_use
    is_in_use = True
    return type("int", (Salted,), {"site": site, "__slots__": (), "__module__": "builtins"})


def check_arguments(*arguments: Any) -> None:
    """Of a step: a rank, a tag or a colour."""
    for argument in arguments:
        if isinstance(argument, Salted):
            argument.decide()
