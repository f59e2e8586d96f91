"""A script that prints, as a line of JSON, which Python runs it and which files that Python needs.

The script runs on any Python from 3.6 on, and needs only the standard library.
"""

import importlib.util
import json
import os
import site
import sys
from contextlib import suppress
from pathlib import Path
from typing import List

LINKED_MODULES = ("ctypes", "zlib", "hashlib", "bz2", "lzma")  # importing these loads shared libraries


def _library_folders() -> List[str]:
    """The folders of the shared libraries that this process has loaded, or none where /proc is missing."""
    for name in LINKED_MODULES:
        with suppress(ImportError):
            importlib.import_module(name)
    with suppress(OSError):
        lines = os.fsdecode(Path("/proc/self/maps").read_bytes()).splitlines()
        files = {Path(line[line.index("/") :]) for line in lines if "/" in line}
        return sorted({str(file.parent) for file in files if ".so" in file.suffixes})
    return []


def _package_folders() -> List[str]:
    """The folder of fastermind, if this Python has it. An editable install may keep it off `sys.path`."""
    spec = importlib.util.find_spec("fastermind")
    return list(spec.submodule_search_locations or []) if spec else []


def main() -> None:
    own_folder = Path(__file__).resolve().parent
    report = {
        "identity": [sys.version, sys.prefix, sys.flags.no_site],
        "executable": sys.executable,
        "user_base": site.getuserbase(),
        "import_path": [place for place in sys.path if Path(place).resolve() != own_folder],
        "needs": [
            sys.executable,
            str(Path(sys.prefix, "pyvenv.cfg")),
            str(Path(sys.base_prefix, "lib")),
            str(Path(os.__file__).parent),
            *_package_folders(),
            *_library_folders(),
        ],
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
