"""Imports the standard library, numpy and mpi4py, whose bytecode lies outside the files that a program sees."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import BuiltinImporter, ModuleSpec
from types import ModuleType

import _mpilab

FOLDER = "/usr/lib/python3/"

places: dict[str, tuple[int, int, str]] = {}
"""The start and length of each module's bytecode, and its path."""
shadowed: set[str] = set()
"""The program's own modules come first, as on a cluster."""
before_import: dict[str, Callable[[], None]] = {}
after_import: dict[str, Callable[[ModuleType], None]] = {}


class Library:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name in sys.builtin_module_names:
            return ModuleSpec(name, self, origin="built-in") if "." in name else None  # type: ignore[arg-type]
        if name not in places or name.partition(".")[0] in shadowed:
            return None
        file = FOLDER + places[name][2]
        spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
        spec.has_location = True
        if file.endswith("/__init__.py"):
            spec.submodule_search_locations = [file.removesuffix("/__init__.py")]
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        if spec.name in before_import:
            before_import[spec.name]()
        return None if spec.has_location else BuiltinImporter.create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name in places:
            exec(_mpilab.library_code(*places[name][:2]), vars(module))
        else:
            BuiltinImporter.exec_module(module)
        if name in after_import:
            after_import[name](module)
