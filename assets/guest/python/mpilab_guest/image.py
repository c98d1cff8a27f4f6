"""Prepares, at build time, the interpreter that every run starts from."""

import gc
import importlib
import json
import os
import sys
import time
from importlib.machinery import SourceFileLoader
from zipimport import zipimporter

import _mpilab

from . import library

# A run pays for every other import.
IMPORTED = "argparse array collections copy dataclasses datetime itertools math mpi4py numpy numpy.random pickle random"


def prepare() -> None:
    with open("/lib/library.json") as places:
        library.places.update(json.load(places))
    sys.meta_path.insert(0, library.Library())
    time.sleep = _mpilab.sleep
    os.environ.update(HOME="/", LANG="C.UTF-8")

    # Their imports need the library.
    from . import caches, integers, old_random

    integers.widen()
    library.after_import["numpy.random.mtrand"] = old_random.widen
    library.after_import["numpy.random._generator"] = old_random.widen_generator
    for name in [*IMPORTED.split(), "mpilab_guest.run"]:
        importlib.import_module(name)

    # These would look for their source among the program's files whenever a traceback passes through them.
    for module in sys.modules.values():
        if isinstance(getattr(module, "__spec__", None) and module.__loader__, (SourceFileLoader, zipimporter)):
            module.__loader__ = module.__spec__.loader = None  # type: ignore[union-attr]
    integers.show_cluster_in_sys()
    caches.install()
    sys.path.clear()
    sys.path_importer_cache.clear()
    sys.path_hooks[:] = sys.path_hooks[-1:]
    gc.collect()
    # Collections during a run then look only at what the run made.
    gc.freeze()
