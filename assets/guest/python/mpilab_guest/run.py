"""Runs the program as `python main.py` would, up to the end of the process."""

import _io
import _socket
import atexit
import gc
import json
import os
import random
import sys
import time
from contextlib import suppress
from types import ModuleType
from typing import Any

import _mpilab
import mpi4py
import numpy.random

from . import breakpoints, draws, failure, hashes, library, sets, sources, start, steps, unset, variables

FIRST_PROCESS_ID = 1000


def main() -> None:
    script = json.loads(_mpilab.script())
    sources.adopt(script["sources"])
    script["main"] = script["main"] or choose_main(script["open"])
    module = set_up(script)
    try:
        exec(sources.compiled(script["main"]), vars(module))
        code = 0
    except SystemExit as request:
        code = exit_code(request.code)
    except BaseException as error:
        failure.report(error)
        code = 1
    atexit._run_exitfuncs()
    close_files(module)
    try:
        finalize_mpi(script["main"])
    except Exception as error:
        failure.report(error)
    os._exit(code)


def choose_main(open_file: str | None) -> str:
    choices = start.candidates({name: source.text for name, source in sources.files.items()})
    names = choices.get(open_file, choices[None])
    _mpilab.tell(json.dumps({"startAlike": [file for file in sources.files if choices[file] == names]}))
    if len(names) > 1:
        # A file that does not parse may well import the others.
        for name in names:
            try:
                sources.tree_of(name)
            except SyntaxError:
                return name
        failure.stop({"id": "python-start-ambiguous", "names": sorted(names)}, [sources.site_of(it, 1) for it in names])
    return names[0]


def set_up(script: dict[str, Any]) -> ModuleType:
    ranks_to_check = script["ranks"] if script["isChecked"] else 1
    hashes.install(script["rank"], ranks_to_check)
    if ranks_to_check > 1:
        sets.install()
    folder = os.path.dirname(script["main"])
    beside = (name.removeprefix(f"{folder}/") for name in sources.files if name.startswith(folder))
    library.shadowed.update(name.removesuffix(".py").removesuffix("/__init__") for name in beside)
    library.shadowed.difference_update(sys.modules)
    steps.install()
    if script["variables"]:
        variables.install(script["variables"]["limits"])
        breakpoints.install(script["variables"]["breakpoints"])
    random.seed()
    numpy.random.seed()
    if script["isChecked"]:
        unset.install(script["rank"])
    if ranks_to_check > 1:
        draws.install()
    os.getpid = lambda: int(FIRST_PROCESS_ID + script["rank"])
    provide_host_name(script["host"])
    provide_processor_time()
    sys.argv = sys.orig_argv = [script["main"], *script["args"]]
    sys.path.append(os.path.abspath(folder))
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = os.path.join(os.getcwd(), script["main"])
    return module


def provide_host_name(host: str) -> None:
    """`socket` and `platform` take it from these."""
    system, _, *rest = os.uname()
    os.uname = lambda: os.uname_result((system, host, *rest))
    _socket.gethostname = lambda: host


def provide_processor_time() -> None:
    """Pyodide has none. As in C, waiting in MPI counts, and sleep does not."""
    started = time.perf_counter()
    time.process_time = time.thread_time = lambda: max(0.0, time.perf_counter() - started - _mpilab.slept())
    time.process_time_ns = time.thread_time_ns = lambda: int(time.process_time() * 1e9)
    os.times = lambda: os.times_result((time.process_time(), 0.0, 0.0, 0.0, time.monotonic()))


def exit_code(given: object) -> int:
    if given is None or isinstance(given, int):
        return (given or 0) & 0xFF
    print(given, file=sys.stderr)
    return 1


def close_files(main_module: ModuleType) -> None:
    """As the end of an interpreter does, but without taking apart all that the next run's image replaces anyway."""
    for name in [name for name in vars(main_module) if not name.startswith("__")]:
        if getattr(type(vars(main_module).get(name)), "__module__", None) == "__main__":
            vars(main_module)[name] = None
    streams: list[Any] = [found for found in gc.get_objects() if isinstance(found, _io._IOBase)]
    streams += [sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__]
    for stream in streams:
        with suppress(Exception):
            stream.flush()


def finalize_mpi(main_file: str) -> None:
    mpi, rc = steps.mpi, mpi4py.rc
    is_ours = (rc.initialize if rc.finalize is None else rc.finalize) in (True, "yes")
    if mpi and is_ours and mpi.Is_initialized.__wrapped__() and not mpi.Is_finalized.__wrapped__():
        last_line = sources.files[main_file].text.rstrip().count("\n") + 1
        spelling = sources.Spelling({}, None, last_line)
        _mpilab.tell(steps.begin(sources.site_of(main_file, last_line), "MPI", "Finalize", spelling))
        mpi.Finalize.__wrapped__()
        _mpilab.tell(steps.END)
