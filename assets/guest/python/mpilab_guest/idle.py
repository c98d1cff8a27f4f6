"""Proves, when the runtime asks, that a loop of failed polls would go on for ever.

An interpreter's memory is never the same twice, so this watches which instructions the loop runs. Whatever they can
change, they reach through the names in them. If all of that is the same at two turns, so is every later turn.
"""

import dis
import functools
import inspect
import sys
from types import CodeType, FrameType
from typing import Any

import _mpilab

from .state import State, Unknown

TOOL = 3
MOST_EVENTS = 3000
MOST_OBJECTS = 20_000
"""In all the states of one attempt together."""
NAMES = (*dis.haslocal, *dis.hasfree, *dis.hasname)
ATTRIBUTES = {"LOAD_ATTR", "STORE_ATTR", "DELETE_ATTR", "LOAD_SUPER_ATTR"}
UNFOLLOWED = {"IMPORT_NAME", "IMPORT_FROM", "MATCH_CLASS", "LOAD_BUILD_CLASS", "LOAD_LOCALS"}
"""They reach objects in other ways."""
RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR

attempt: Attempt | None = None


def follow(is_wanted: bool) -> None:
    """After each step during an attempt, and after one that calls for it."""
    global attempt
    if attempt and not is_wanted:
        stop()
    elif is_wanted and not attempt:
        attempt = Attempt(sys._getframe())
        sys.monitoring.use_tool_id(TOOL, "mpilab")
        sys.monitoring.register_callback(TOOL, sys.monitoring.events.INSTRUCTION, attempt.hear)
        sys.monitoring.restart_events()
        sys.monitoring.set_events(TOOL, sys.monitoring.events.INSTRUCTION)


def stop() -> None:
    global attempt
    attempt = None
    sys.monitoring.set_events(TOOL, 0)
    sys.monitoring.free_tool_id(TOOL)


def conclude(is_idle: bool) -> None:
    stop()
    _mpilab.tell('{"idle":true}' if is_idle else '{"idle":false}')


@functools.cache
def instructions_of(code: CodeType) -> dict[int, dis.Instruction]:
    """By offset; one with a long argument also by that of its prefix."""
    return {offset: one for one in dis.get_instructions(code) for offset in (one.offset, one.start_offset)}


def is_labs(frame: FrameType) -> bool:
    return frame.f_globals.get("__package__") == __package__


class Attempt:
    def __init__(self, frame: FrameType | None) -> None:
        self.turns: dict[FrameType, dict[int, set[State]]] = {}
        """For each frame around the poll, by the start of a loop, the states at its turns so far."""
        while frame:
            if not is_labs(frame) and not frame.f_code.co_flags & RESUMABLE:
                self.turns[frame] = {}
            frame = frame.f_back
        self.codes = {frame.f_code for frame in self.turns}
        self.variables: dict[CodeType, tuple[list[dict[str, Any]], set[str]]] = {}
        """By code, its globals and builtins, and the names that it has used."""
        self.attributes: set[str] = set()
        self.events = 0
        self.objects_left = MOST_OBJECTS

    def hear(self, code: CodeType, offset: int) -> object:
        frame = sys._getframe(1)
        caller: FrameType | None = frame
        if is_labs(frame):
            return sys.monitoring.DISABLE
        while caller and caller not in self.turns and not is_labs(caller):
            caller = caller.f_back
        try:
            self.events += 1
            if self.events > MOST_EVENTS:
                raise Unknown
            # What runs beneath a step is the lab's work, but the program may come to run the same code.
            return self.note(frame, instructions_of(code)[offset]) if caller in self.turns else None
        except Unknown, RecursionError:
            conclude(is_idle=False)
            return None

    def note(self, frame: FrameType, instruction: dis.Instruction) -> object:
        if instruction.opname in ("JUMP_BACKWARD", "FOR_ITER") and frame.f_code in self.codes:
            if frame in self.turns and frame.f_lasti == instruction.offset:
                self.turn(frame, instruction)
            return None
        if instruction.opname in UNFOLLOWED or instruction.opname == "LOAD_ATTR" and instruction.argval[:2] == "__":
            raise Unknown
        if instruction.opcode in NAMES:
            _, variables = self.variables.setdefault(frame.f_code, ([frame.f_globals, frame.f_builtins], set()))
            known = self.attributes if instruction.opname in ATTRIBUTES else variables
            names = instruction.argval if isinstance(instruction.argval, tuple) else (instruction.argval,)
            if not known.issuperset(names):
                known.update(names)
                for loops in self.turns.values():
                    loops.clear()
        return sys.monitoring.DISABLE

    def turn(self, frame: FrameType, instruction: dis.Instruction) -> None:
        loops, start = self.turns[frame], instruction.argval
        # A `for` keeps its iterator where no name leads, so its turns, and those of the loops in it, all differ.
        if instruction.opname == "FOR_ITER":
            self.turns[frame] = {outer: states for outer, states in loops.items() if outer < instruction.offset}
            return
        if instructions_of(frame.f_code)[start].opname == "FOR_ITER":
            return
        scopes = [(scope, names) for scopes, names in self.variables.values() for scope in scopes]
        if frame.f_code in self.variables:
            scopes.append((frame.f_locals, self.variables[frame.f_code][1]))
        state = State(scopes, self.attributes, self.objects_left)
        self.objects_left -= state.size
        if state in loops.setdefault(start, set()):
            conclude(is_idle=True)
        loops[start].add(state)
