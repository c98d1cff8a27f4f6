"""`library.py STDLIB.zip NUMPY.whl MPI4PY.tar.gz OUT` compiles what programs can import.

OUT/library.bin holds each module's bytecode, OUT/library.json their places in it, and OUT/NAME.wasm an extension.
"""

import json
import marshal
import re
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import widen_numpy

# Pyodide's bridge to JavaScript, and what needs a terminal, a compiler or a test runner.
LEFT_OUT = re.compile(r"^(_?pyodide|_pyrepl|webbrowser|antigravity)\b|\b(tests|f2py|_examples|_pyinstaller|conftest)\b")
UNUSED_EXTENSIONS = re.compile(r"_tests\.|_simd\.")


def main(stdlib: Path, numpy: Path, mpi4py: Path, out: Path) -> None:
    bytecode = bytearray()
    places = {}
    for path, content in [*zipped(stdlib), *zipped(numpy), *package_in(mpi4py)]:
        name = path.split(".")[0].removesuffix("/__init__").replace("/", ".")
        if path.endswith(".so") and not UNUSED_EXTENSIONS.search(path):
            (out / f"{name}.wasm").write_bytes(widen_numpy.widen(content) if name == widen_numpy.MODULE else content)
        elif path.endswith(".py") and not LEFT_OUT.search(path):
            code = marshal.dumps(compile(content, f"/usr/lib/python3/{path}", "exec"))
            places[name] = (len(bytecode), len(code), path)
            bytecode += code
    (out / "library.bin").write_bytes(bytecode)
    (out / "library.json").write_text(json.dumps(places))


def zipped(archive: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(archive) as files:
        yield from ((name, files.read(name)) for name in files.namelist())


def package_in(release: Path) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(release) as files:
        for member in files:
            path = member.name.partition("/src/")[2]
            if path.startswith("mpi4py/") and (content := files.extractfile(member)):
                yield path, content.read()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
