"""Tells the runtime the `repr` of each object that a lower-case call sends or receives."""

import json
import pickle
import reprlib
from itertools import islice
from typing import Any

import _mpilab

LONGEST_TEXT = 200
MOST_ITEMS = 32
MOST_TEXTS = 20_000
"""For one rank's trace. Later objects show as an ellipsis."""

are_wanted = False
texts_told = 0


class BoundedRepr(reprlib.Repr):
    """Takes little time however large the object is. Unlike its base, it keeps the order that `repr` has."""

    def repr_dict(self, items: dict[Any, Any], level: int) -> str:
        if level <= 0:
            return "{...}"
        first = islice(items.items(), MOST_ITEMS)
        pieces = [f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}" for key, value in first]
        return "{" + ", ".join(pieces + ["..."] * (len(items) > MOST_ITEMS)) + "}"

    def repr_set(self, items: set[Any], level: int) -> str:
        return "{" + self.repr_list(list(islice(items, MOST_ITEMS + 1)), level)[1:-1] + "}" if items else "set()"

    def repr_ndarray(self, array: Any, level: int) -> str:
        return " ".join(repr(array).split())


bounded = BoundedRepr(maxlevel=3, maxlist=MOST_ITEMS, maxtuple=MOST_ITEMS, maxarray=MOST_ITEMS, maxdeque=MOST_ITEMS)
bounded.maxstring = bounded.maxlong = bounded.maxother = LONGEST_TEXT


def tell(what: str, value: Any) -> None:
    global texts_told
    if are_wanted and texts_told < MOST_TEXTS:
        texts_told += 1
        text = bounded.repr(value).encode(errors="replace").decode()
        _mpilab.tell(json.dumps({what: text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"}))


def dumps(value: Any, *args: Any, **kwargs: Any) -> bytes:
    tell("pickled", value)
    return pickle.dumps(value, *args, **kwargs)


def loads(data: Any, **kwargs: Any) -> Any:
    value = pickle.loads(data, **kwargs)
    tell("unpickled", value)
    return value
