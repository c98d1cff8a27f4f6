"""Stops at breakpoints, for as long as the runtime records their visits. All other lines run at full speed."""

import ast
import json
import opcode
import sys
from collections.abc import Iterator
from types import CodeType
from typing import Any

import _mpilab

from . import sources, variables

TOOL = 0
EXPRESSIONS = ("<genexpr>", "<lambda>", "__annotate__")
"""Code that is only a part of its line."""

stops: dict[int, tuple[CodeType, set[int]]] = {}
"""By the id of the code, which the entry keeps from being reused: the offsets at which a visit begins."""


def install(wanted: list[dict[str, Any]]) -> None:
    def watch(module: CodeType) -> None:
        codes = [code for code in sources.codes_in(module) if code.co_name not in EXPRESSIONS]
        for breakpoint in (it for it in wanted if it["file"] == module.co_filename):
            line = place(codes, breakpoint["line"])
            _mpilab.tell(json.dumps({"variables": {"breakpoint": [breakpoint, line]}}))
            for code in codes:
                if offsets := set(visits(code, line) if line else ()):
                    stops.setdefault(id(code), (code, set()))[1].update(offsets)
                    sys.monitoring.set_local_events(TOOL, code, sys.monitoring.events.LINE)

    if wanted:
        sys.monitoring.use_tool_id(TOOL, "mpilab")
        sys.monitoring.register_callback(TOOL, sys.monitoring.events.LINE, hear_line)
        sources.on_compiled.append(watch)


def place(codes: list[CodeType], wanted: int) -> int | None:
    """A breakpoint on a line without code moves down to the next that has some."""
    return min((line for code in codes for _, _, line in code.co_lines() if line and line >= wanted), default=None)


def visits(code: CodeType, line: int) -> Iterator[int]:
    """A statement of several lines comes back to its first, and a comprehension to its own. That is no new visit."""
    first, last, is_for = statement_at(code.co_filename, line)
    has_begun = False
    for start, end, at in code.co_lines():
        if at == line:
            for offset in range(start, end, 2):
                if is_for if code.co_code[offset] == opcode.opmap["FOR_ITER"] else not has_begun:
                    yield offset
            has_begun = True
        elif at and not first <= at <= last:
            has_begun = False


def statement_at(file: str, line: int) -> tuple[int, int, bool]:
    """The first and last line of the innermost statement there, without its body, and whether it is a `for`."""
    node: Any = sources.tree_of(file)
    while inner := next((it for it in sources.statements_in(node) if holds(it, line)), None):
        node = inner
    body = next(iter(sources.statements_in(node)), None)
    last = getattr(body, "lineno", line + 1) - 1 if body else getattr(node, "end_lineno", line)
    return min(getattr(node, "lineno", line), line), max(last, line), isinstance(node, ast.For)


def holds(node: Any, line: int) -> bool:
    if isinstance(node, ast.match_case):
        return node.pattern.lineno <= line <= (node.body[-1].end_lineno or 0)
    return bool(node.lineno <= line <= node.end_lineno)


def hear_line(code: CodeType, line: int) -> object:
    frame = sys._getframe(1)
    if id(code) not in stops or frame.f_lasti not in stops[id(code)][1]:
        return sys.monitoring.DISABLE
    answer = _mpilab.tell(json.dumps({"variables": {"visit": sources.site_of(code.co_filename, line)}}))
    if not (most := answer >> variables.ELEMENTS_SHIFT):
        return sys.monitoring.DISABLE
    variables.tell("atBreakpoint", frame, most)
    return None
