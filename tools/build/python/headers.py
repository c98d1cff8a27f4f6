"""`headers.py STDLIB.zip OUT` copies this Python's headers to OUT, with the configuration of Pyodide's build."""

import re
import shutil
import sys
import sysconfig
import zipfile
from pathlib import Path


def main(stdlib: Path, out: Path) -> None:
    shutil.copytree(sysconfig.get_path("include"), out, dirs_exist_ok=True)
    found: dict[str, dict[str, object]] = {}
    exec(zipfile.ZipFile(stdlib).read("_sysconfigdata__emscripten_wasm32-emscripten.py"), found)
    settings = found["build_time_vars"]
    names = dict.fromkeys(re.findall(r"# *(?:define|undef) (\w+)", (out / "pyconfig.h").read_text()))
    lines = [f"#define {name} {settings[name]}\n" for name in names if settings.get(name)]
    (out / "pyconfig.h").write_text("#pragma once\n" + "".join(lines))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
