"""Explains an exception that the program did not catch. `python::Failure` lists the explanations."""

import errno
import json
import sys
import traceback
from contextlib import suppress
from typing import Any

import _mpilab

from . import python2, sources, steps, variables

MOST_FRAMES = 8
LONGEST_MESSAGE = 1000
NO_PROCESSES = {"_multiprocessing", "_posixshmem", "_posixsubprocess"}
TOO_WIDE = (
    "C ssize_t",
    "C long",
    "C unsigned long",
    "C size_t",
    "index-sized integer",
    "x <= sys.maxsize",
    "invalid dims",
    "iterator is too large",
)
"""How Python and numpy say that a number does not fit a type that has 64 bits on a cluster."""
TOO_LARGE = ("Maximum allowed dimension exceeded", "Maximum allowed size exceeded", "array is too big")


def report(error: BaseException) -> None:
    """Prints a traceback of the program's own frames, and ends the rank."""
    variables.tell_raised(error)
    described = traceback.TracebackException.from_exception(error)
    keep_own_frames(described)
    with suppress(Exception):
        sys.stdout.flush()
    with suppress(Exception):
        print(*described.format(), sep="", end="", file=sys.__stderr__, flush=True)
    frames = [(frame.filename, frame.lineno, frame.name) for frame in reversed(described.stack)]
    if isinstance(error, SyntaxError) and error.filename in sources.files:
        frames = [(error.filename, error.lineno, "<module>")]
    frames = list(dict.fromkeys(frames))[:MOST_FRAMES]
    problem, details = explain(error, *frames[0][:2]) if frames else explain(error, "", None)
    calls = [{"id": "python-frame", "file": file, "line": line, "name": name} for file, line, name in frames]
    stop(
        problem,
        [sources.site_of(file, line) for file, line, _ in frames],
        details=details or (calls if len(calls) > 1 else []),
        isFromMpi=steps.mpi is not None and isinstance(error, steps.mpi.Exception),
        isInStep=raising_step(error) is not None,
    )


def refuse(what: str) -> None:
    """Ends the rank where 32 bits are too few. An exception could be caught, and the run go on to a wrong result."""
    with suppress(Exception):
        sys.stdout.flush()
    frame = sources.calling_frame()
    sites = [sources.site_of(frame.f_code.co_filename, frame.f_lineno)] if frame else []
    stop({"id": "python-too-wide", "what": what}, sites)


def stop(problem: dict[str, Any], sites: list[int], **more: Any) -> None:
    """Ends the rank with a finding."""
    failure = {"problem": problem, "sites": sites, **more}
    _mpilab.tell(json.dumps({"failure": failure}, ensure_ascii=False).encode(errors="replace"))


def keep_own_frames(described: traceback.TracebackException) -> None:
    described.stack[:] = [frame for frame in described.stack if frame.filename in sources.files]
    for other in filter(None, [described.__cause__, described.__context__, *(described.exceptions or [])]):
        keep_own_frames(other)


def raising_step(error: BaseException) -> str | None:
    """The method of mpi4py that the exception came out of."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__) if frame.f_globals is vars(steps)]
    return next((frame.f_locals["name"] for frame in frames if frame.f_code.co_name == "step"), None)


def explain(error: BaseException, file: str, line: int | None) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    exception = type(error).__name__
    # This has Python's own suggestions, such as "Did you mean: 'Get_rank'?".
    last_line = next((text for text in traceback.format_exception_only(error) if not text.startswith(" ")), "")
    message = last_line.partition(": ")[2].strip()[:LONGEST_MESSAGE] or None
    is_syntax = isinstance(error, SyntaxError) and error.filename == file
    if file and (changes := python2.changes(error, sources.files[file].text, line)):
        return {"id": "python-two", "file": file, "has_run": not is_syntax}, changes
    if is_syntax:
        return {"id": "python-syntax", "exception": exception, "message": message}, []
    if service := missing_service(error):
        return {"id": "python-service-missing", "what": service}, []
    if isinstance(error, ModuleNotFoundError) and error.name and error.name.partition(".")[0] not in sys.modules:
        return {"id": "python-package-missing", "name": error.name}, []
    if isinstance(error, NotImplementedError) and not error.args and (method := raising_step(error)):
        return {"id": "python-method-missing", "name": method}, []
    said = message or "" if isinstance(error, (OverflowError, ValueError)) else ""
    if any(words in said for words in TOO_WIDE):
        return {"id": "python-too-wide", "what": None}, []
    if isinstance(error, MemoryError) or any(words in said for words in TOO_LARGE):
        return {"id": "python-out-of-memory"}, []
    return {"id": "python-exception", "exception": exception, "message": message}, []


def missing_service(error: BaseException) -> str | None:
    if isinstance(error, RuntimeError) and "can't start new thread" in str(error):
        return "threads"
    if isinstance(error, ModuleNotFoundError) and error.name in NO_PROCESSES:
        return "processes"
    if isinstance(error, OSError) and error.errno in (errno.ENOSYS, errno.ENOTSUP):
        return "system"
    return None
