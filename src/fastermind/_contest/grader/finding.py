"""Finding the entries to grade: the files named, the entries in a folder, or the built-in solver."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from ..._base.errors import InvalidInput
from ..entry.writer import assemble
from .belongings import ENTRY_FILE
from .standings import Entry

ONE_LINE_ENTRY = b"from fastermind import decodificatore\n"
TOOLS_FOLDERS = (".", "__", "lost+found")  # name prefixes, as in .git, __pycache__ and __MACOSX
OTHER_ENTRIES = ("*.py", "*/*.py", "*/*/*.py")  # where entries of other names are looked for, nearest first


@contextmanager
def built_in_entry(standalone: bool) -> Iterator[Entry]:
    """Write the built-in solver to a temporary file, so that it is graded just as a student's entry is."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, ENTRY_FILE)
        path.write_bytes(assemble(characters=False) if standalone else ONE_LINE_ENTRY)
        yield Entry("fastermind", path)


def find_entries(names: Sequence[str]) -> tuple[list[Entry], list[Path]]:
    """Return the entries in the named files and folders, and the subfolders that hold no program01.py."""
    entries, empty_folders = [], []
    for name in names:
        path = Path(name)
        if path.is_file():
            entries.append(Entry(name, path))
            continue
        if not name or not path.is_dir():  # Path takes an empty name for the current folder
            raise InvalidInput(f"there is no file or folder named '{name}'")
        files, empty = _search(path, ())
        if not files:
            raise InvalidInput(f"there is no {ENTRY_FILE} in or below the folder '{name}'{_remedy(name)}")
        entries += [Entry(str(file), file) for file in files]
        empty_folders += [folder for folder in empty if not folder.name.startswith(TOOLS_FOLDERS)]
    for folder in empty_folders:
        _check_readable(folder)
    return entries, empty_folders


def _remedy(folder: str) -> str:
    """Gives the command that grades a folder's Python files of other names, or "" if it has none."""
    for pattern in OTHER_ENTRIES:
        found = (path.relative_to(folder) for path in sorted(Path(folder).glob(pattern)))
        if files := [
            file for file in found if not any(part.startswith(TOOLS_FOLDERS) for part in file.parts)
        ]:
            if sys.platform == "win32":  # its shells do not expand a pattern
                arguments = subprocess.list2cmdline(Path(folder, file) for file in files)
            else:
                arguments = f"{shlex.quote(folder.rstrip('/'))}/{pattern}"
            return f". To grade the Python files that it has, name them: fastermind grade {arguments}"
    return ""


def _check_readable(folder: Path) -> None:
    """Raise if any folder in this tree is unreadable: it may hide an entry, which would get no mark."""
    below = (Path(top, name) for top, names, _ in os.walk(folder) for name in names)
    for path in chain([folder], below):
        if path.is_dir() and not os.access(path, os.R_OK | os.X_OK):
            raise InvalidInput(f"the folder '{path}' cannot be read, and may hold an entry")


def _search(folder: Path, above: tuple[Path, ...]) -> tuple[list[Path], list[Path]]:
    """The entries in or below a folder, and the outermost folders below it that have none."""
    files, empty, has_own = [], [], False
    try:
        # A link that leads back to a folder above would make the search loop.
        if any(earlier.is_relative_to(folder.resolve()) for earlier in above):
            return [], []
        for path in sorted(folder.iterdir()):
            if path.is_file() and path.name.lower() == ENTRY_FILE:
                files.append(path)
                has_own = True
            elif path.is_dir():
                files_below, empty_below = _search(path, (*above, folder.resolve()))
                files += files_below
                empty += empty_below if files_below else [path]
            elif not path.exists():  # a broken link may have been a student's folder
                empty.append(path)
    except PermissionError:
        return [], []
    # A subfolder beside a student's entry is that student's own, so it is not reported as lacking an entry.
    return files, [] if has_own and above else empty
