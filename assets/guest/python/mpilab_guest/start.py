"""Finds the file of a Python project to start, from its import statements.

It needs only the standard library, since it also runs outside the lab:

    start.py [OPEN]           prints the file to start among those below the current folder
    start.py --imports FILES  prints as JSON the files that each one imports, also of those that it finds that way
"""

from __future__ import annotations

import ast
import json
import posixpath
import sys
from pathlib import Path

MPI = "mpi4py"


def parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except Exception:  # noqa: BLE001 - Running the file says what is wrong with it.
        return ast.Module([], [])


def imports_of(name: str, tree: ast.Module, top: str) -> list[str]:
    """The modules that a file may import, as paths without an extension, if the program starts in the folder `top`."""
    paths = []
    for node in ast.walk(tree):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            level, package = getattr(node, "level", 0), getattr(node, "module", None) or ""
            folder = posixpath.join(posixpath.dirname(name), *[".."] * (level - 1)) if level else top
            for alias in node.names:
                parts = f"{package}.{alias.name}".strip(".").split(".")
                ends = range(1, len(parts) + 1)
                paths += [posixpath.normpath(posixpath.join(folder, *parts[:end])) for end in ends]
    return paths


def files_of(module: str) -> list[str]:
    return [f"{module}.py", f"{module}/__init__.py"]


def reach(start: str, trees: dict[str, ast.Module]) -> set[str]:
    """The other files that a program imports, at first hand or not, and `MPI` if it imports that."""
    top, found = posixpath.dirname(start), [start]
    for name in found:
        for module in imports_of(name, trees[name], top) if name in trees else []:
            known = [MPI] if module == posixpath.join(top, MPI) else [it for it in files_of(module) if it in trees]
            found += [it for it in known if it not in found]
    return set(found[1:])


def asks_if_it_is_the_start(tree: ast.Module) -> bool:
    """Whether it compares `__name__` with `"__main__"`."""
    for comparison in (node for node in ast.walk(tree) if isinstance(node, ast.Compare)):
        sides = {ast.unparse(side) for side in [comparison.left, *comparison.comparators]}
        if sides == {"__name__", repr("__main__")}:
            return True
    return False


def candidates(texts: dict[str, str]) -> dict[str | None, list[str]]:
    """By the open file, or `None`, the files that may be the start. More than one means that the user must choose."""
    trees = {name: parsed(text) for name, text in texts.items()}
    reached = {name: reach(name, trees) for name in trees}
    programs = [name for name in trees if posixpath.basename(name) != "__init__.py"] or list(trees)
    # Files that import each other are all candidates.
    starts = [name for name in programs if all(it in reached[name] for it in trees if name in reached[it])]

    def preferring_mpi(names: list[str]) -> list[str]:
        # A text without statements may have a syntax error that hides its imports.
        return [name for name in names if MPI in reached[name] or not trees[name].body and texts[name].strip()] or names

    def with_open(file: str) -> list[str]:
        if file in starts or asks_if_it_is_the_start(trees[file]):
            return [file]
        return preferring_mpi([name for name in starts if file in reached[name]] or starts)

    return {None: preferring_mpi(starts), **{file: with_open(file) for file in trees}}


def text_of(file: Path) -> str:
    """Only ASCII matters here, so dropping the other bytes lets every encoding pass."""
    return file.read_bytes().replace(b"\0", b"").decode("ascii", "ignore")


def print_imports(names: list[str]) -> None:
    found: dict[str, list[str]] = {}
    for start in names:
        top, queue = posixpath.dirname(start), [start]
        for name in queue:
            modules = imports_of(name, parsed(text_of(Path(name))), top)
            files = [file for module in modules for file in files_of(module) if file != name and Path(file).is_file()]
            found[name] = list(dict.fromkeys(found.get(name, []) + files))
            queue += [file for file in dict.fromkeys(files) if file not in queue]
    print(json.dumps(found))


def print_start(open_file: str = "") -> None:
    files = [file for file in sorted(Path().rglob("*.py")) if not any(part[0] == "." for part in file.parts)]
    choices = candidates({file.as_posix(): text_of(file) for file in files})
    starts = choices.get(open_file, choices[None])
    if len(starts) != 1:
        sys.exit(f"Set MAIN to the file to start: {', '.join(starts)}")
    print(starts[0])


if __name__ == "__main__":
    if sys.argv[1:2] == ["--imports"]:
        print_imports(sys.argv[2:])
    else:
        print_start(*sys.argv[1:])
