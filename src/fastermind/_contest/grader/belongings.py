"""Which files belong to an entry, and so may be shown to it when it is confined."""

import os
import re
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from .logs import seed_of_log

ENTRY_FILE = "program01.py"
MAX_FILES = 10_000  # a folder with more files is taken to hold more than one student's homework
MAX_SOURCE_BYTES = 1 << 22  # how much of a neighbouring file is searched for the entry's function
PERSONAL_FOLDERS = ("Desktop", "Documents", "Downloads")


@dataclass(frozen=True)
class Belongings:
    """The files and folders that belong to an entry, not counting the entry's own file.

    `paths` lists each folder before its contents. If the entry's folder is not its own, `paths` is empty and
    `shared` gives the reason.
    """

    paths: list[Path]
    shared: str = ""


class Classroom:
    """Where the entries, the logs and the teacher's own files lie. Links to folders are stored resolved."""

    def __init__(self, entries: Iterable[Path], logs: Path | None) -> None:
        self._entries = {location(path) for path in entries}
        self._around_entries = {folder for path in self._entries for folder in path.parents}
        self._personal = _personal_folders()
        self._reserved = {Path(tempfile.gettempdir()).resolve(), *([logs.resolve()] if logs else [])}

    def is_private(self, place: Path) -> bool:
        """Whether `place` is or contains an entry's folder, a personal folder, the logs or TMPDIR."""
        others = self._personal | self._reserved
        return place in self._around_entries or any(folder.is_relative_to(place) for folder in others)

    def belongings(self, entry: Path) -> Belongings:
        """Collect what lies in and below the entry's folder, except for other people's work and the logs."""
        folder = entry.parent
        if any(personal.is_relative_to(folder) for personal in self._personal) or _is_public(folder):
            return Belongings([], "its folder is a home, desktop, downloads or temporary folder")
        neighbours = [path for path in _listing(folder) if path != entry]
        if rival := next((path for path in neighbours if self._is_rival(path, entry)), None):
            return Belongings([], f"its folder also holds the entry {rival.name}")
        paths: list[Path] = []
        for neighbour in neighbours:
            if neighbour in self._around_entries:
                continue
            branch = list(islice(self._walk(neighbour), MAX_FILES + 1))
            if not any(path.name.lower() == ENTRY_FILE for path in branch[1:]):
                paths += branch
            if max(len(paths), len(branch)) > MAX_FILES:
                return Belongings([], f"its folder holds more than {MAX_FILES:,} files")
        return Belongings(paths)

    def _is_rival(self, neighbour: Path, entry: Path) -> bool:
        """Whether a file beside the entry is another entry, even one that is not being graded now.

        A Python file that mentions `decodificatore` counts as another entry, unless `entry` is named
        program01.py. In that case the file is taken to be a module by the same student.
        """
        if neighbour in self._entries or neighbour.name.lower() == ENTRY_FILE:
            return True
        if entry.name.lower() != ENTRY_FILE and neighbour.suffix.lower() == ".py":
            with suppress(OSError):
                if stat.S_ISREG(neighbour.lstat().st_mode):
                    with neighbour.open("rb") as file:
                        return b"decodificatore" in file.read(MAX_SOURCE_BYTES)
        return False

    def _walk(self, top: Path) -> Iterator[Path]:
        """Yield `top` and everything below it that an entry may be given. Links are not followed."""
        pending = [top]
        while pending:
            path = pending.pop()
            try:
                mode = path.lstat().st_mode
            except OSError:
                continue
            if stat.S_ISDIR(mode) and path not in self._reserved and not _is_tool_folder(path):
                yield path
                pending += _listing(path)
            elif stat.S_ISLNK(mode) or (stat.S_ISREG(mode) and seed_of_log(path) is None):
                yield path


def location(path: Path) -> Path:
    """The path with the links among its folders resolved. The file itself may still be a link."""
    return path.parent.resolve() / path.name


def _listing(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []


def _is_tool_folder(folder: Path) -> bool:
    """Whether the folder is hidden, a __pycache__ or a virtual environment. These may hold anyone's files."""
    return (
        folder.name.startswith(".") or folder.name == "__pycache__" or os.path.lexists(folder / "pyvenv.cfg")
    )


def _is_public(folder: Path) -> bool:
    return folder == Path(tempfile.gettempdir()).resolve() or bool(folder.stat().st_mode & stat.S_ISVTX)


def _personal_folders() -> set[Path]:
    """The teacher's home and its standard folders, such as Desktop, including their localised names."""
    try:
        home = Path.home()
    except RuntimeError:
        return set()
    names = list(PERSONAL_FOLDERS)
    with suppress(OSError):
        settings = os.fsdecode((home / ".config" / "user-dirs.dirs").read_bytes())
        names += re.findall(r'^XDG_\w+="(?:\$HOME/)?(.*)"', settings, re.MULTILINE)
    return {home.resolve(), *((home / name).resolve() for name in names)}
