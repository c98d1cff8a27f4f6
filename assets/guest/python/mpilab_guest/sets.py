"""Tells the runtime where a rank takes the order of a set of strings, which on a cluster differs from rank to rank.

That is where it numbers the members, makes a list of them, or communicates in a loop over them.
"""

import ast
import functools
import opcode
import sys
import zlib
from itertools import islice
from types import CodeType, FrameType
from typing import Any

import _mpilab

from . import hashes, sources

TOOL = 4
KEEP_ORDER = (list, tuple, enumerate, zip)
IGNORE_ORDER = (sorted, set, frozenset, len, sum, min, max)

seen: set[tuple[CodeType, int]] = set()
loops: list[tuple[str, ast.For, int]] = []
"""The file of each loop over such a set that has not communicated yet, the loop, and the digest of the members."""


def install() -> None:
    sys.monitoring.use_tool_id(TOOL, "mpilab")
    sys.monitoring.register_callback(TOOL, sys.monitoring.events.CALL, hear_call)
    sources.on_compiled.append(watch)
    _mpilab.watch_sets(hear_iteration)


def watch(module: CodeType) -> None:
    for code in sources.codes_in(module):
        sys.monitoring.set_local_events(TOOL, code, sys.monitoring.events.CALL)


def hear_call(code: CodeType, offset: int, function: Any, argument: Any) -> object:
    """Only the first call from each place, after which it runs at full speed."""
    if type(argument) in (set, frozenset) and any(function is known for known in KEEP_ORDER):
        frame = sys._getframe(1)
        if is_news(frame, argument):
            call = next((node for node in nodes_at(frame) if isinstance(node, ast.Call)), None)
            tell_unless_ignored(frame, call, argument)
    return sys.monitoring.DISABLE


def hear_iteration(members: set[Any]) -> None:
    frame = sys._getframe(1)
    if frame.f_code.co_filename not in sources.files or not is_news(frame, members):
        return
    parents = parents_in(frame.f_code.co_filename)
    # Otherwise a call such as `sorted` goes through the set.
    is_loop = opcode.opname[frame.f_code.co_code[frame.f_lasti]] == "GET_ITER"
    for owner in (parents[node] for node in (nodes_at(frame) if is_loop else [])):
        if isinstance(owner, ast.For):
            loops.append((frame.f_code.co_filename, owner, digest(members)))
        elif isinstance(owner, ast.comprehension) and isinstance(parents[owner], ast.ListComp):
            tell_unless_ignored(frame, parents[owner], members)


def hear_communication(frame: FrameType | None) -> None:
    while frame:
        for entry in [entry for entry in loops if entry[0] == frame.f_code.co_filename]:
            file, loop, members = entry
            if loop.body[0].lineno <= frame.f_lineno <= (loop.body[-1].end_lineno or 0):
                loops.remove(entry)
                hashes.tell(members, sources.site_of(file, loop.lineno))
        frame = frame.f_back


def is_news(frame: FrameType, members: set[Any]) -> bool:
    place = (frame.f_code, frame.f_lasti)
    is_first = place not in seen
    seen.add(place)
    return is_first and len(members) > 1 and any(map(hashes.has_text, islice(members, 8)))


def tell_unless_ignored(frame: FrameType, node: ast.AST | None, members: set[Any]) -> None:
    user = parents_in(frame.f_code.co_filename).get(node) if node else None
    if isinstance(user, ast.Call) and isinstance(user.func, ast.Name):
        function = frame.f_globals.get(user.func.id, frame.f_builtins.get(user.func.id))
        if any(function is known for known in IGNORE_ORDER):
            return
    hashes.tell(digest(members), sources.site_of(frame.f_code.co_filename, frame.f_lineno))


def digest(members: set[Any]) -> int:
    """The same on every rank that has these members."""
    texts = (repr(member).encode(errors="replace") for member in members if type(member) in (str, bytes, tuple))
    return sum(map(zlib.crc32, texts))


def nodes_at(frame: FrameType) -> list[ast.expr]:
    """The expressions that end where the frame's instruction does, the outermost first."""
    end = sources.end_of_instruction(frame)
    nodes = parents_in(frame.f_code.co_filename)
    return [node for node in nodes if isinstance(node, ast.expr) and (node.end_lineno, node.end_col_offset) == end]


@functools.cache
def parents_in(file: str) -> dict[ast.AST, ast.AST]:
    return {child: node for node in ast.walk(sources.tree_of(file)) for child in ast.iter_child_nodes(node)}
