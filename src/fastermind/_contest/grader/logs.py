"""The folder of logs. A log holds the secrets, so none is written until the last entry has ended."""

import os
import re
import stat
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..._base.errors import InvalidInput
from ..._base.files import check_writable, remove, write_atomically
from .vault import Receipt, Vault

MAX_STEM = 60  # characters, of up to four bytes each, in a file name of 255
HEADING = re.compile(rb"[^\n]*, run \d+ of seed (-?\d+)\r?\nCodes: [\d,]+\. Guesses: ")
HEADING_BYTES = 1 << 14  # enough for a heading that names the longest path
SEAL = re.compile(rb" Checksum: [0-9a-f]{8}\.(?=\n)")
FILE_NAME = re.compile(r"(?P<stem>[^.]*)\.(?P<run>[1-9][0-9]*)\.log")


def seed_of_log(path: Path) -> int | None:
    """The seed in the heading of a log that `grade` wrote. It is None for any other file, and for a link."""
    with suppress(OSError, ValueError):
        if stat.S_ISREG(path.lstat().st_mode):
            with path.open("rb") as file:
                if heading := HEADING.match(file.read(HEADING_BYTES)):
                    return int(heading[1])
    return None


def _sealed(log: bytes) -> bytes:
    """Ends the second line with a checksum, which tells a later grading that nobody has changed the log."""
    title, figures, rest = log.split(b"\n", 2)
    return b"%s\n%s Checksum: %08x.\n%s" % (title, figures, zlib.crc32(log), rest)


def _is_unchanged_log(path: Path) -> bool:
    if seed_of_log(path) is None:
        return False
    log, seals = SEAL.subn(b"", data := path.read_bytes(), count=1)
    return seals == 1 and data == _sealed(log)


class LogFolder:
    """A file for each run, named after its entry. Whatever would stop a log is refused before the work."""

    def __init__(self, folder: Path, names: Sequence[str], runs: int) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            check_writable(folder / f"{os.urandom(8).hex()}.log")
            self._earlier = sorted(folder.iterdir())
        except OSError as error:
            raise InvalidInput(f"--logs: cannot write in a folder '{folder}': {error.strerror}") from None
        self._folder, self._real_folder, self._runs = folder, folder.resolve(), runs
        self._stems = list(_stems(names))
        self._folded_stems = {stem.casefold() for stem in self._stems}
        for path in filter(self._will_replace, self._earlier):
            if not _is_unchanged_log(path):
                raise InvalidInput(
                    f"--logs: a log would replace '{path}', which is not an earlier log, or has changed: "
                    "move it, or name another folder"
                )
            check_writable(path)
        self._vault = Vault()
        self._waiting: dict[str, Receipt] = {}  # by file name
        self._modes: dict[str, int] = {}  # of the earlier logs that were taken away, by file name

    def hide_earlier_logs(self, seed: int) -> None:
        """Take away the logs that hold this seed's secrets, from entries that can read any file.

        `write` puts back each one that has no successor. A log that this grading would not replace is
        refused instead, since it would be lost if the grader were killed.
        """
        telling = [path for path in self._earlier if seed_of_log(path) == seed]
        for path in telling:
            if not self._will_replace(path):
                raise InvalidInput(
                    f"--logs: '{path}' holds the secrets of seed {seed}, and an entry that is not confined "
                    "can read it: delete the earlier logs, or choose another seed"
                )
        for path in telling:
            self._waiting[path.name] = self._vault.deposit(path.read_bytes())
            self._modes[path.name] = stat.S_IMODE(path.stat().st_mode)
            remove(path)

    def keep(self, place: int, run: int, text: str) -> None:
        """Hold back a run's log until `write`. `place` is the index of the entry's name."""
        self._waiting[f"{self._stems[place]}.{run}.log"] = self._vault.deposit(_sealed(text.encode()))

    def write(self) -> list[str]:
        """Write the logs that were held back, and return a message for each one that was not written."""
        if self._folder.resolve() != self._real_folder:
            return [f"no log was written, because '{self._folder}' has become a link to another folder"]
        failures = []
        for name, receipt in self._waiting.items():
            path = self._free_path(name)
            try:
                write_atomically(path, self._vault.withdraw(receipt))
                if name in self._modes:
                    path.chmod(self._modes[name])
            except OSError as error:
                failures.append(f"the log '{path}' was not written: {error.strerror or error}")
        return failures

    def close(self) -> None:
        self._vault.close()

    def _will_replace(self, path: Path) -> bool:
        name = FILE_NAME.fullmatch(path.name.casefold())
        return name is not None and name["stem"] in self._folded_stems and int(name["run"]) <= self._runs

    def _free_path(self, name: str) -> Path:
        """The log's own path, or a numbered one if a file or a link has been put there during the grading."""
        path, copies = self._folder / name, count(2)
        while os.path.lexists(path) and not _is_unchanged_log(path):
            path = self._folder / f"{name.removesuffix('.log')}-{next(copies)}.log"
        return path


def _stems(names: Sequence[str]) -> Iterator[str]:
    """A different start of a file name for each entry, even on a system that does not tell cases apart."""
    taken = set()
    for name in names:
        stem = re.sub(r"\W+", "-", name.removesuffix(".py"))[-MAX_STEM:].strip("-")
        unique, copies = stem, 1
        while unique.casefold() in taken:
            unique = f"{stem}-{(copies := copies + 1)}"
        taken.add(unique.casefold())
        yield unique
