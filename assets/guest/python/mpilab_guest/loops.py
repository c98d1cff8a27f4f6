"""Counts the iterations of the loops around MPI calls and breakpoints. Any other loop soon runs at full speed again."""

import ast
import functools
import opcode
import sys
from itertools import islice
from types import CodeType, FrameType

from . import sources

TOOL = 1
MOST_UNSEEN_TURNS = 300
"""Of a loop in which no stack has been recorded, over all its runs."""
MOST_TURNS = 100_000


class Loop:
    def __init__(self, node: ast.For | ast.While, outer: Loop | None) -> None:
        self.node, self.outer = node, outer
        self.inner: list[Loop] = []
        self.turns, self.most_turns = 0, MOST_UNSEEN_TURNS

    def holds(self, line: int) -> bool:
        return self.node.body[0].lineno <= line <= (self.node.body[-1].end_lineno or 0)

    def is_counted(self) -> bool:
        """Only a turn of the loop around it tells that a loop starts again."""
        return self.turns < self.most_turns and (self.outer is None or self.outer.is_counted())


class Turns(dict[Loop, int]):
    """The iterations that a frame has finished. It stands in for the frame's tracer, so as to last just as long."""

    def __call__(self, *event: object) -> None:
        pass


targets: dict[tuple[int, int], tuple[CodeType, Loop | None]] = {}
"""By the id of the code, which the entry keeps from being reused, and an offset: the loop that starts there."""


def install() -> None:
    sys.monitoring.use_tool_id(TOOL, "mpilab")
    sys.monitoring.register_callback(TOOL, sys.monitoring.events.JUMP, hear_jump)
    sources.on_compiled.append(watch)


def watch(module: CodeType) -> None:
    for code in sources.codes_in(module):
        sys.monitoring.set_local_events(TOOL, code, sys.monitoring.events.JUMP)


def hear_jump(code: CodeType, source: int, target: int) -> object:
    if target > source:
        return sys.monitoring.DISABLE
    key = (id(code), target)
    _, loop = targets.get(key) or targets.setdefault(key, (code, loop_at(code, target)))
    if loop is None or loop.turns >= loop.most_turns:
        return sys.monitoring.DISABLE
    loop.turns += 1
    frame = sys._getframe(1)
    if frame.f_trace is None:
        frame.f_trace = Turns()
    if isinstance(turns := frame.f_trace, Turns):
        turns[loop] = turns.get(loop, 0) + 1
        for inner in loop.inner:
            turns.pop(inner, None)
    return None


def loop_at(code: CodeType, offset: int) -> Loop | None:
    line, last_line, column, last_column = next(islice(code.co_positions(), offset // 2, None))
    is_for = code.co_code[offset] == opcode.opmap["FOR_ITER"]
    for loop in loops_in(code.co_filename).get(code.co_firstlineno if code.co_name != "<module>" else 0, []):
        if isinstance(node := loop.node, ast.For):
            where = (node.iter.lineno, node.iter.end_lineno, node.iter.col_offset, node.iter.end_col_offset)
            if is_for and where == (line, last_line, column, last_column):
                return loop
        elif not is_for and node.lineno <= (line or 0) <= (node.test.end_lineno or 0):
            return loop
    return None


def around(frame: FrameType, line: int) -> list[tuple[int, int]]:
    """The line of each counted loop around this one, and its iteration from 1."""
    code, turns = frame.f_code, frame.f_trace or Turns()
    loops = loops_in(code.co_filename).get(code.co_firstlineno if code.co_name != "<module>" else 0, [])
    counted = [loop for loop in loops if loop.holds(line) and loop.is_counted()]
    for loop in counted:
        loop.most_turns = MOST_TURNS
    return [(loop.node.lineno, turns.get(loop, 0) + 1) for loop in counted] if isinstance(turns, Turns) else []


@functools.cache
def loops_in(file: str) -> dict[int, list[Loop]]:
    """By the first line of their function or class, or 0. Outer ones come first."""
    found: dict[int, list[Loop]] = {}

    def visit(node: ast.AST, first_line: int, outer: Loop | None) -> None:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            first_line, outer = min(it.lineno for it in (node, *node.decorator_list)), None
        elif isinstance(node, (ast.For, ast.While)):
            outer = Loop(node, outer)
            found.setdefault(first_line, []).append(outer)
            around = outer
            while around.outer:
                around = around.outer
                around.inner.append(outer)
        for child in sources.statements_in(node):
            visit(child, first_line, outer)

    visit(sources.tree_of(file), 0, None)
    return found
