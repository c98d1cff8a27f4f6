"""The program's own files: which line makes a call, and how it spells the arguments."""

import ast
import functools
import linecache
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import SourceFileLoader
from itertools import islice, takewhile
from os.path import relpath
from types import CodeType, FrameType
from typing import Any, NamedTuple

LONGEST_NAME = 40


class Source(NamedTuple):
    text: str
    first_site: int
    """Each line has two sites: for its calls on buffers, and then for those on objects."""


class Spelling(NamedTuple):
    arguments: dict[int | str, str]
    """By position or keyword. Of `[data, MPI.INT]` only `data`."""
    target: str | None
    """What the result is assigned to."""
    last_line: int


files: dict[str, Source] = {}
on_compiled: list[Callable[[CodeType], None]] = []
on_computing: list[Callable[[FrameType | None], None]] = []


def adopt(sources: list[dict[str, Any]]) -> None:
    """From here on, code from these files has their names in the project as its file names."""
    for source in sources:
        name, text = source["name"], source["text"]
        files[name] = Source(text, source["firstSite"])
        linecache.cache[name] = (len(text), None, [f"{line}\n" for line in text.split("\n")], name)
    from_file = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, module: str) -> CodeType | None:
        return compiled(name) if (name := relpath(loader.path)) in files else from_file(loader, module)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]


def compiled(name: str) -> CodeType:
    code = compile(files[name].text, name, "exec", dont_inherit=True)
    for listener in on_compiled:
        listener(code)
    return code


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """It, and all that is defined in it."""
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from codes_in(inner)


def statements_in(node: ast.AST) -> list[ast.AST]:
    """Those directly in it, with handlers and cases."""
    return [it for it in ast.iter_child_nodes(node) if isinstance(it, (ast.stmt, ast.ExceptHandler, ast.match_case))]


@functools.cache
def tree_of(file: str) -> ast.Module:
    return ast.parse(files[file].text)


def end_of_instruction(frame: FrameType) -> tuple[int | None, int | None]:
    """The last line and column of the source that a frame is working on."""
    _, line, _, column = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    return line, column


def site_of(file: str, line: int | None) -> int:
    return files[file].first_site + 2 * (line - 1) if file in files and line else 0


def calling_frame() -> FrameType | None:
    """The innermost frame of the program's own."""
    frame: FrameType | None = sys._getframe(2)
    while frame and frame.f_code.co_filename not in files:
        frame = frame.f_back
    return frame


def current_site() -> int:
    """For `ticks.c`, which calls it on top of whatever is running."""
    frame = calling_frame()
    for listener in on_computing:
        listener(frame)
    return site_of(frame.f_code.co_filename, frame.f_lineno) if frame else 0


def spelling(frame: FrameType, method: str) -> Spelling:
    """Of the call that `frame` is making, if that is a call of `method` itself."""
    last_line, last_column = end_of_instruction(frame)
    call, target = calls_in(frame.f_code.co_filename).get((last_line, last_column), (None, None))
    if call is None or getattr(call.func, "attr", getattr(call.func, "id", None)) != method:
        return Spelling({}, None, last_line or 0)
    positional = enumerate(takewhile(lambda argument: not isinstance(argument, ast.Starred), call.args))
    given: list[tuple[int | str, ast.expr]] = [
        *positional,
        *((keyword.arg, keyword.value) for keyword in call.keywords if keyword.arg),
    ]
    arguments = {key: name_of(argument, method) for key, argument in given}
    return Spelling(arguments, target, last_line or 0)


def name_of(argument: ast.expr, method: str) -> str:
    if method[0].isupper() and isinstance(argument, (ast.List, ast.Tuple)) and argument.elts:
        argument = argument.elts[0]
    text = argument.id if isinstance(argument, ast.Name) else ast.unparse(argument)
    return text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 1] + "…"


@functools.cache
def calls_in(file: str) -> dict[tuple[int | None, int | None], tuple[ast.Call, str | None]]:
    """Each call, by where it ends, with what its result is assigned to."""
    targets = {}
    calls = {}
    for node in ast.walk(tree_of(file)):
        if isinstance(node, ast.Assign):
            targets[node.value] = ast.unparse(node.targets[0])
        elif isinstance(node, ast.Call):
            calls[node.end_lineno, node.end_col_offset] = (node, targets.get(node))
            # `column = MPI.INT.Create_vector(...).Commit()` names what the inner call makes.
            if node in targets and isinstance(node.func, ast.Attribute) and node.func.attr == "Commit":
                targets[node.func.value] = targets[node]
    return calls
