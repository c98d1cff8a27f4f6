"""numpy's old generator computes its integers in C's `long`, which has 32 bits here.

Each such method gives what it gives on a cluster, or ends the run where 32 bits might not be enough.
"""

import sys
from collections.abc import Callable
from numbers import Integral
from types import ModuleType, SimpleNamespace
from typing import Any

from .integers import Function, refuse, taking_indices, widened, wrap

LIMIT = 2**31 - 1

FITS: dict[str, Callable[..., Any]] = {
    # Its rejection step squares the distance from the mode, which stays below 19 standard deviations.
    "binomial": lambda n, p, size=None: (n <= LIMIT) & (n * p * (1 - p) < 5e6),
    "multinomial": lambda n, pvals, size=None: n < 2e7,
    "negative_binomial": lambda n, p, size=None: (1 - p) * (n + 10 * abs(n) ** 0.5 + 50) <= p * 1e9,
    "hypergeometric": lambda ngood, nbad, nsample, size=None: ngood + nbad < LIMIT,
    # These two draw a Poisson number with half of `nonc` as its mean.
    "noncentral_chisquare": lambda df, nonc, size=None: (df > 1) | (nonc < 2e9),
    "noncentral_f": lambda dfnum, dfden, nonc, size=None: (dfnum > 1) | (nonc < 2e9),
    # No uniform number is below exp(-37).
    "geometric": lambda p, size=None: (p <= 0) | (p * LIMIT > 37),
    "logseries": lambda p, size=None: (p >= 1) | ((1 - p) * LIMIT > 37),
}
"""Whether no number on the way can pass the limit."""


def widen(mtrand: ModuleType) -> None:
    numpy, state = sys.modules["numpy"], mtrand.RandomState
    narrow = SimpleNamespace(**{**vars(numpy), "long": numpy.int32, "intp": numpy.int32})

    def with_narrow_long(function: Function) -> Function:
        """For the methods that fill an array of `np.long` through a pointer to C's `long`."""

        def call(*args: Any, **kwargs: Any) -> Any:
            vars(mtrand)["np"] = narrow
            try:
                return widened(function(*args, **kwargs))
            finally:
                vars(mtrand)["np"] = numpy

        return call

    wrap(state, "binomial", taking_indices(1, "n"))
    wrap(state, "binomial multinomial", with_narrow_long)
    wrap(state, " ".join(FITS), within_limit)
    wrap(state, "poisson", lambda _: poisson)
    wrap(state, "zipf", wide_zipf)
    wrap(state, "tomaxint", lambda _: to_largest_integer)
    vars(mtrand).update({name: getattr(mtrand._rand, name) for name in [*FITS, "poisson", "zipf"]})


def widen_generator(module: ModuleType) -> None:
    """The new generator has 64 bits, but for a counter in one method."""

    def within_limit(choice: Function) -> Function:
        def call(generator: Any, a: Any, size: Any = None, replace: bool = True, *args: Any, **kwargs: Any) -> Any:
            if not replace and isinstance(a, Integral) and int(a) > LIMIT:
                refuse("choice")
            return choice(generator, a, size, replace, *args, **kwargs)

        return call

    wrap(module.Generator, "choice", within_limit)


def within_limit(function: Function) -> Function:
    fits, numpy = FITS[function.__name__], sys.modules["numpy"]

    def number(given: Any) -> Any:
        return given if type(given) in (int, float) else numpy.asarray(given, float)

    def call(state: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            verdict = fits(*map(number, args), **{name: number(given) for name, given in kwargs.items()})
        except TypeError, ValueError:
            # numpy says what is wrong with them.
            verdict = True
        if verdict is not True and not numpy.all(verdict):
            refuse(f"np.random.{function.__name__}")
        return function(state, *args, **kwargs)

    return call


def new_generator(state: Any) -> Any:
    """It draws from the same stream, and computes in 64 bits."""
    return sys.modules["numpy.random"].Generator(state._bit_generator)


def poisson(state: Any, lam: Any = 1.0, size: Any = None) -> Any:
    return new_generator(state).poisson(lam, size)


def to_largest_integer(state: Any, size: Any = None) -> Any:
    drawn = state.randint(2**64, size=size, dtype="uint64") >> 1
    return int(drawn) if size is None else drawn.astype("int64")


def wide_zipf(narrow_zipf: Function) -> Function:
    """Devroye's rejection method, which draws again where a number does not fit a `long`."""
    numpy = sys.modules["numpy"]

    def draw(state: Any, a: Any, count: int) -> Any:
        found = numpy.zeros(0, "int64")
        # Each pair gives one number at most, so no more pairs are drawn than one by one.
        while len(found) < count:
            u, v = state.random_sample((count - len(found), 2)).T
            with numpy.errstate(all="ignore"):
                x, b = numpy.floor((1 - u) ** (-1 / (a - 1))), 2 ** (a - 1)
                t = (1 + 1 / x) ** (a - 1)
                accepted = x[(x >= 1) & (x < 2.0**63) & (v * x * (t - 1) / (b - 1) <= t / b)]
            found = numpy.concatenate([found, accepted.astype("int64")])
        return found

    def zipf(state: Any, a: Any, size: Any = None) -> Any:
        exponents = numpy.asarray(a, float)
        # From 3 on, no number reaches the limit. numpy also refuses those up to 1.
        if numpy.all(exponents >= 3) or not numpy.all(exponents > 1):
            return narrow_zipf(state, a, size)
        each = numpy.broadcast_to(exponents, exponents.shape if size is None else size)
        drawn = [draw(state, one, 1) for one in each.flat] if exponents.ndim else draw(state, exponents[()], each.size)
        result = numpy.array(drawn, "int64").reshape(each.shape)
        return int(result) if size is None and not exponents.ndim else result

    return zipf
