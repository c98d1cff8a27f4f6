"""Recognises Python 2 by the error that it causes, and lists from Python's tokens what must change."""

import io
import keyword
import sys
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from tokenize import TokenInfo
from typing import Any

MOST_LINES = 8

type Change = tuple[str, str]
"""The old form, and today's."""

STATEMENTS = {"print": ("print x", "print(x)"), "exec": ("exec code", "exec(code)")}
WITH_COMMA = {"raise": ("raise Error, text", "raise Error(text)"), "except": ("except Error, e", "except Error as e")}
OPERATORS = {"<>": ("<>", "!="), "`": ("backquotes", "repr(x)")}
FUNCTIONS = {"xrange": "range", "raw_input": "input", "unicode": "str", "basestring": "str", "long": "int"}
MODULES = {"cPickle": "pickle", "Queue": "queue", "StringIO": "io", "cStringIO": "io"}
ATTRIBUTES = {
    **{f"iter{what}": ("d.iteritems()", "d.items()") for what in ("items", "keys", "values")},
    "has_key": ("d.has_key(k)", "k in d"),
    "maxint": ("sys.maxint", "sys.maxsize"),
}


def changes(error: BaseException, text: str, line: int | None) -> list[dict[str, Any]]:
    """Empty unless an old form on `line` can have caused the error."""
    missing = missing_name(error)
    if missing is None and not isinstance(error, SyntaxError):
        return []
    lines: dict[Change, list[int]] = {}
    is_cause = False
    for token, change, is_syntax in old_forms(text):
        lines.setdefault(change, []).append(token.start[0])
        is_cause |= token.start[0] == line and (is_syntax if missing is None else token.string == missing)
    if not is_cause:
        return []
    listed = [(old, new, sorted(set(numbers))[:MOST_LINES]) for (old, new), numbers in lines.items()]
    return [{"id": "python-change", "old": old, "new": new, "lines": at, "count": len(at)} for old, new, at in listed]


def missing_name(error: BaseException) -> str | None:
    if isinstance(error, AttributeError):
        return error.name if isinstance(error.obj, dict) or error.obj is sys else None
    return error.name if isinstance(error, (NameError, ModuleNotFoundError)) else None


def old_forms(text: str) -> Iterator[tuple[TokenInfo, Change, bool]]:
    """Each with whether it is a syntax error today."""
    tokens = tokens_of(text)
    edge = TokenInfo(tokenize.NEWLINE, "\n", (0, 0), (0, 0), "")
    statement, depth = "", 0
    for before, token, after in zip([edge, *tokens], tokens, [*tokens[1:], edge], strict=False):
        word = token.string if token.type in (tokenize.NAME, tokenize.OP, tokenize.ERRORTOKEN) else ""
        is_first = depth == 0 and (before.type == tokenize.NEWLINE or before.string in (":", ";"))
        statement = word if is_first else statement
        depth += (word in ("(", "[", "{")) - (word in (")", "]", "}"))
        is_value = after.type in (tokenize.NAME, tokenize.NUMBER, tokenize.STRING) or after.string in ("`", ">>")
        if is_first and word in STATEMENTS and is_value and not keyword.iskeyword(after.string.lower()):
            yield token, STATEMENTS[word], True
        elif word == "," and depth == 0 and statement in WITH_COMMA:
            yield token, WITH_COMMA[statement], True
        elif word in OPERATORS:
            yield token, OPERATORS[word], True
        elif word == "L" and before.type == tokenize.NUMBER and before.end == token.start:
            yield token, ("10L", "10"), True
        elif word == "ur" and after.type == tokenize.STRING:
            yield token, ('ur"text"', 'r"text"'), True
        elif before.string == "." and word in ATTRIBUTES:
            yield token, ATTRIBUTES[word], False
        elif word in MODULES and statement in ("import", "from") and before.string in (statement, ","):
            yield token, (word, MODULES[word]), False
        elif word in FUNCTIONS and before.string not in (".", "def") and after.string != "=":
            yield token, (word, FUNCTIONS[word]), False


def tokens_of(text: str) -> list[TokenInfo]:
    """Without layout and comments, and as far as Python can read them."""
    tokens = []
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if token.type not in (tokenize.COMMENT, tokenize.NL, tokenize.INDENT, tokenize.DEDENT):
                tokens.append(token)
    return tokens
