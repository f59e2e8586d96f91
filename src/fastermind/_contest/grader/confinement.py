"""What a confined entry may reach, as rules for Linux's Landlock. `launcher` puts them in force."""

import os
import platform
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from . import host
from .belongings import Classroom
from .interpreter import PROBE, Interpreter, passed_variables
from .system_calls import MACHINES, filter_for

LAUNCHER = Path(__file__).with_name("launcher.py")
PACKAGE = Path(__file__).resolve().parents[2]
TCP_ABI = 4  # the first Landlock ABI version that can restrict TCP, which came with Linux 6.7
SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache")
SYSTEM_DATA = ("/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom", "/dev/random", "/dev/zero")
SHELLS = ("/bin/sh", "/bin/bash", "/usr/bin/env")  # needed when --python names a wrapper script
PACKAGE_FOLDERS = ("site-packages", "dist-packages")
ARCHIVES = (".zip", ".egg", ".whl")  # Python imports from these too


def obstacle() -> str | None:
    """Why this system cannot confine an entry, or None if it can."""
    if sys.platform != "linux":
        return "only Linux can"
    import landlockpy  # imported late, so that the other commands start without loading it

    try:
        version = landlockpy.abi_version()
    except OSError:  # a container may block this system call
        version = 0
    if version < TCP_ABI:
        return "that needs Linux 6.7 or later, with Landlock enabled"
    if platform.machine() not in MACHINES:
        return "that needs an x86-64 or 64-bit ARM processor"
    return None


def paths_for_python(python: Interpreter, classroom: Classroom) -> tuple[list[Path], list[Path]]:
    """Return the paths that every entry may read to run Python, and the folders that it may only list.

    PYTHONPATH or a .pth file can put any folder on the import path. A folder that `classroom` finds private
    is left out. In any other such folder, only the modules and packages are readable.
    """

    def public(places: Iterable[Path | str]) -> list[Path]:
        resolved = (Path(os.path.realpath(place)) for place in places if place)
        return [place for place in dict.fromkeys(resolved) if not classroom.is_private(place)]

    places: list[Path | str] = [*SYSTEM_LIBRARIES, *SYSTEM_DATA, *python.needs, python.program]
    places += [host.__file__, PROBE, *([PACKAGE] if python.is_own else [])]
    places += python.variables.get("LOCPATH", "").split(os.pathsep)
    places += [
        place for place in python.import_path if place.name in PACKAGE_FOLDERS or place.suffix in ARCHIVES
    ]
    if python.program.resolve() != python.executable.resolve():
        places += SHELLS
    for folder in python.variables.get("LD_LIBRARY_PATH", "").split(os.pathsep):
        places += [file for file in _listing(Path(folder)) if ".so" in file.suffixes] if folder else []
    whole = public(places)
    others = [place for place in public(python.import_path) if not any(map(place.is_relative_to, whole))]
    listed = [folder for folder in others if _listing(folder)]
    return whole + public(module for folder in listed for module in _importable(folder)), listed


def _listing(folder: Path) -> list[Path]:
    with suppress(OSError):
        return list(folder.iterdir())
    return []


def _importable(folder: Path) -> Iterator[Path]:
    """The modules and packages in a folder, with the libraries and metadata that pip puts beside them."""
    for path in _listing(folder):
        if path.suffix in (".py", ".so", ".libs", ".dist-info") or os.path.lexists(path / "__init__.py"):
            yield path


class Confinement:
    """The Landlock rules for one entry. What they do not allow is denied, as far as the kernel is able."""

    def __init__(self, readable: Iterable[Path], listed: Iterable[Path], writable: Iterable[Path]) -> None:
        from landlockpy import AccessFS, Ruleset, Scope

        self._ruleset = Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
        read = AccessFS.READ_FILE | AccessFS.EXECUTE
        for path in readable:
            with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                self._ruleset.allow_path(path, read | AccessFS.READ_DIR if path.is_dir() else read)
        for folder in listed:
            self._ruleset.allow_path(folder, AccessFS.READ_DIR)
        devices = AccessFS.MAKE_BLOCK | AccessFS.MAKE_CHAR | AccessFS.IOCTL_DEV
        for folder in writable:
            self._ruleset.allow_path(folder, self._ruleset.handled_fs & ~devices)
        self._ruleset.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
        self._lifeline = os.pipe()

    def start(
        self, command: Sequence[Path | str], folder: Path, variables: dict[str, str], **options: Any
    ) -> "subprocess.Popen[bytes]":
        """Start a command under the rules. The options are those of `Popen`.

        The launcher starts unconfined, so it must load nothing from the entry's folder. The entry's working
        directory and variables are therefore passed as arguments, and applied after confinement.
        """
        descriptors = [self._lifeline[0], self._ruleset.fileno()]
        steps = filter_for(platform.machine()).hex()
        launcher = [sys.executable, "-BSP", str(LAUNCHER), *map(str, descriptors), steps]
        settings = [f"{name}={value}" for name, value in variables.items()]
        return subprocess.Popen(
            [*launcher, folder, *settings, "--", *command],
            env=passed_variables(("LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPLATLIBDIR")),
            pass_fds=descriptors,
            **options,
        )

    def close(self) -> None:
        self._ruleset.close()
        for end in self._lifeline:
            os.close(end)
