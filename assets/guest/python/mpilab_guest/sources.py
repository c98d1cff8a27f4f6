"""The program's own files: which line makes a call, and how it spells the arguments."""

import ast
import functools
import linecache
import sys
from importlib.machinery import SourceFileLoader
from itertools import islice, takewhile
from os.path import relpath
from types import CodeType, FrameType
from typing import Any, NamedTuple

from . import loops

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
    is_in_idle_loop: bool = False


files: dict[str, Source] = {}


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
    return compile(files[name].text, name, "exec", dont_inherit=True)


def site_of(file: str, line: int | None) -> int:
    return files[file].first_site + 2 * (line - 1) if file in files and line else 0


def calling_frame() -> FrameType | None:
    """The innermost frame of the program's own."""
    frame: FrameType | None = sys._getframe(2)
    while frame and frame.f_code.co_filename not in files:
        frame = frame.f_back
    return frame


def spelling(frame: FrameType, method: str) -> Spelling:
    """Of the call that `frame` is making, if that is a call of `method` itself."""
    _, last_line, _, last_column = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    call, target, loop = calls_in(frame.f_code.co_filename).get((last_line, last_column), (None, None, None))
    if call is None or loops.name_called(call) != method:
        return Spelling({}, None, last_line or 0)
    positional = enumerate(takewhile(lambda argument: not isinstance(argument, ast.Starred), call.args))
    given: list[tuple[int | str, ast.expr]] = [
        *positional,
        *((keyword.arg, keyword.value) for keyword in call.keywords if keyword.arg),
    ]
    arguments = {key: name_of(argument, method) for key, argument in given}
    return Spelling(arguments, target, last_line or 0, loops.is_poll(call) and loop is not None and loops.is_idle(loop))


def name_of(argument: ast.expr, method: str) -> str:
    if method[0].isupper() and isinstance(argument, (ast.List, ast.Tuple)) and argument.elts:
        argument = argument.elts[0]
    text = argument.id if isinstance(argument, ast.Name) else ast.unparse(argument)
    return text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 1] + "…"


@functools.cache
def calls_in(file: str) -> dict[tuple[int | None, int | None], tuple[ast.Call, str | None, ast.While | None]]:
    """Each call, by where it ends, with what its result is assigned to and the innermost `while` around it."""
    targets = {}
    inside: dict[ast.AST, ast.While] = {}
    calls = {}
    for node in ast.walk(ast.parse(files[file].text)):
        if isinstance(node, ast.Assign):
            targets[node.value] = ast.unparse(node.targets[0])
        elif isinstance(node, ast.While):
            inside.update(dict.fromkeys(ast.walk(node), node))
        elif isinstance(node, ast.Call):
            calls[node.end_lineno, node.end_col_offset] = (node, targets.get(node), inside.get(node))
            # `column = MPI.INT.Create_vector(...).Commit()` names what the inner call makes.
            if node in targets and isinstance(node.func, ast.Attribute) and node.func.attr == "Commit":
                targets[node.func.value] = targets[node]
    return calls
