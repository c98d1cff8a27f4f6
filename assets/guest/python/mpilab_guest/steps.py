"""Wraps mpi4py's methods, so that the runtime knows which of its calls make up one step of the program."""

import json
from collections.abc import Callable
from types import CodeType, FrameType, ModuleType
from typing import Any

import _mpilab
import mpi4py

from . import arrays, draws, hashes, idle, integers, library, objects, sets, sources, state, variables

type Function = Callable[..., Any]

CLASSES = """Comm Intracomm Intercomm Topocomm Cartcomm Graphcomm Distgraphcomm Request Prequest Grequest Message
    Datatype Group Op Win File"""
REDUCTIONS = {"reduce", "allreduce", "scan", "exscan"}
OTHERS_ON_OBJECTS = """send bsend ssend isend ibsend issend recv irecv sendrecv probe iprobe mprobe improbe bcast
    gather scatter allgather alltoall neighbor_allgather neighbor_alltoall
    wait waitany waitall waitsome test testany testall testsome"""
ON_OBJECTS = REDUCTIONS | set(OTHERS_ON_OBJECTS.split())
ALSO_STEPS = {"barrier", "free", "cancel"}
END = '"end"'
IS_CHECKED, WANTS_PROOF, HAS_COMMUNICATED = 1, 2, 4
"""The bits of the runtime's answer to news."""

known_calls: dict[tuple[int, int, str], tuple[str, dict[int | str, str]]] = {}
"""By the id of the code, whose hash would go through all its instructions and constants at each call."""
known_code: list[CodeType] = []
"""Keeps those ids from being reused."""
requests: list[Any] = []
"""A request that the program drops would free its buffer while MPI still uses it."""
requests_after_pruning = 0
mpi: Any = None


def install() -> None:
    # mpi4py's other way reduces objects with messages on a hidden communicator, which no checker could explain.
    mpi4py.rc.fast_reduce = False
    library.before_import["mpi4py.MPI"] = lambda: _mpilab.tell(announcement(sources.calling_frame(), "MPI", "Init")[0])
    library.after_import["mpi4py.MPI"] = wrap_module


def wrap_module(module: ModuleType) -> None:
    global mpi
    mpi = module
    _mpilab.tell(END)
    integers.widen_mpi(mpi)
    state.adopt(mpi)
    mpi.pickle.__init__(objects.dumps, objects.loads, mpi.pickle.PROTOCOL, mpi.pickle.THRESHOLD)
    function_type = type(mpi.Init)
    for owner in [mpi, *(getattr(mpi, name) for name in CLASSES.split())]:
        if owner is not mpi:
            _mpilab.make_mutable(owner)
        kind = owner.__name__.rpartition(".")[2]
        for name, member in list(vars(owner).items()):
            if name[0].isupper() or name in ON_OBJECTS or name in ALSO_STEPS:
                if type(member) is function_type:
                    setattr(owner, name, as_step(member, kind, name))
                elif type(member) is classmethod:
                    setattr(owner, name, classmethod(as_step(member.__func__, kind, name)))
    # Programs read these like variables, also in their innermost loops.
    mpi.Comm.rank, mpi.Comm.size = property(mpi.Comm.Get_rank.__wrapped__), property(mpi.Comm.Get_size.__wrapped__)


def as_step(function: Function, kind: str, name: str) -> Function:
    def step(*args: Any, **kwargs: Any) -> Any:
        news, names = announcement(sources.calling_frame(), kind, name)
        wishes = _mpilab.tell(news)
        is_checked = wishes & IS_CHECKED
        were_wanted, objects.are_wanted = objects.are_wanted, bool(is_checked) and name in ON_OBJECTS
        try:
            if most := wishes >> variables.ELEMENTS_SHIFT:
                variables.tell("atStep", sources.calling_frame(), most)
            if hashes.is_in_use:
                hashes.check_arguments(*args, *kwargs.values())
            if draws.looks_left:
                draws.tell(sources.calling_frame(), name, args)
            if is_checked and name[0].isupper():
                for position, argument in enumerate(args[0 if kind == "MPI" else 1 :]):
                    arrays.describe(argument, names.get(position))
                for keyword, argument in kwargs.items():
                    arrays.describe(argument, names.get(keyword))
            elif is_checked and name in REDUCTIONS:
                tell_op(kwargs.get("op", args[2] if len(args) > 2 else mpi.SUM), names.get("op", names.get(1)))
            result = function(*args, **kwargs)
            if name in REDUCTIONS:
                objects.tell("reduced", result)
        finally:
            objects.are_wanted = were_wanted
            answer = _mpilab.tell(END)
        if answer & WANTS_PROOF or idle.attempt:
            idle.follow(bool(answer & WANTS_PROOF))
        if sets.loops and answer & HAS_COMMUNICATED:
            sets.hear_communication(sources.calling_frame())
        if isinstance(result, mpi.Request):
            keep(result)
        return result

    step.__name__, step.__doc__, step.__wrapped__ = name, function.__doc__, function  # type: ignore[attr-defined]
    return step


def announcement(frame: FrameType | None, kind: str, name: str) -> tuple[str, dict[int | str, str]]:
    """The news that a step begins, and the names of its arguments."""
    if frame is None:
        return begin(0, kind, name, sources.Spelling({}, None, 0)), {}
    key = (id(frame.f_code), frame.f_lasti, name)
    if not (known := known_calls.get(key)):
        spelling = sources.spelling(frame, name)
        site = sources.site_of(frame.f_code.co_filename, frame.f_lineno)
        known = known_calls[key] = (begin(site, kind, name, spelling), spelling.arguments)
        known_code.append(frame.f_code)
    return known


def begin(site: int, kind: str, name: str, spelling: sources.Spelling) -> str:
    step = {
        "site": site + (name in ON_OBJECTS) if site else 0,
        "lastLine": spelling.last_line,
        "class": kind,
        "method": name,
        "sent": next((spelling.arguments[key] for key in (0, "obj", "sendobj") if key in spelling.arguments), None),
        "target": spelling.target,
    }
    return json.dumps({"begin": step})


def tell_op(op: Any, spelled: str | None) -> None:
    predefined = op.__reduce__() if isinstance(op, mpi.Op) and op.is_predefined else None
    _mpilab.tell(json.dumps({"op": f"MPI_{predefined}" if predefined else spelled or "op"}))


def keep(request: Any) -> None:
    global requests_after_pruning
    if len(requests) > 2 * requests_after_pruning + 8:
        requests[:] = filter(None, requests)
        requests_after_pruning = len(requests)
    requests.append(request)
