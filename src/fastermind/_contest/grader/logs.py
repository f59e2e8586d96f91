"""The folder of logs. A log holds the secrets, so none is written until the last entry has ended.

The page of an entry's review is one more log, under all the same rules.
"""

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

MAX_STEM = 60  # characters. Each takes up to 4 bytes, and a file name may have 255 bytes
HEADING = re.compile(
    rb"[^\n]*, (?:run \d+|review) of seed (-?\d+)\r?\n"
    rb"(?:Codes: [\d,]+\. Guesses|Runs: [\d,]+\. Codes in a run): "
)
HEADING_BYTES = 1 << 14  # enough for a heading that names the longest path
SEAL = re.compile(rb" Checksum: [0-9a-f]{8}\.(?=\n)")
FILE_NAME = re.compile(r"(?P<stem>[^.]*)\.(?:(?P<run>[1-9][0-9]*)\.log|review\.txt)")


def seed_of_log(path: Path) -> int | None:
    """The seed in the heading of a log that `grade` wrote, or None for any other file and for a link."""
    with suppress(OSError, ValueError):
        if stat.S_ISREG(path.lstat().st_mode):
            with path.open("rb") as file:
                if heading := HEADING.match(file.read(HEADING_BYTES)):
                    return int(heading[1])
    return None


def _sealed(log: bytes) -> bytes:
    """Add a checksum to the log's second line, so that a later grading can tell if the log was edited."""
    title, figures, rest = log.split(b"\n", 2)
    return b"%s\n%s Checksum: %08x.\n%s" % (title, figures, zlib.crc32(log), rest)


def _is_unchanged_log(path: Path) -> bool:
    if seed_of_log(path) is None:
        return False
    log, seals = SEAL.subn(b"", data := path.read_bytes(), count=1)
    return seals == 1 and data == _sealed(log)


class LogFolder:
    """Writes a log for each run, named after its entry. The constructor checks that each can be written."""

    def __init__(self, folder: Path, names: Sequence[str], runs: int, has_pages: bool) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            check_writable(folder / f"{os.urandom(8).hex()}.log")
            self._earlier = sorted(folder.iterdir())
        except OSError as error:
            raise InvalidInput(f"--logs: cannot write in a folder '{folder}': {error.strerror}") from None
        self._folder, self._real_folder, self._runs = folder, folder.resolve(), runs
        self._stems, self._has_pages = list(_stems(names)), has_pages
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
        self._modes: dict[str, int] = {}  # the permissions of the earlier logs that were hidden, by file name

    def hide_earlier_logs(self, seed: int) -> None:
        """Move earlier logs with this seed into the vault, so that no unconfined entry reads their secrets.

        `write` restores each hidden log that this grading has not replaced. Raises InvalidInput for a log
        with this seed that the grading is not due to replace, because it would be lost if the grader were
        killed.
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
        """Store a run's log until `write` is called. `place` is the entry's index in `names`."""
        self._keep(f"{self._stems[place]}.{run}.log", text)

    def keep_page(self, place: int, text: str) -> None:
        """Store the page of an entry's review until `write` is called."""
        self._keep(f"{self._stems[place]}.review.txt", text)

    def write(self) -> list[str]:
        """Write the logs that are waiting, and return a message for each one that was not written."""
        if self._waiting and self._folder.resolve() != self._real_folder:
            self._waiting.clear()
            return [f"no log was written, because '{self._folder}' has become a link to another folder"]
        failures = []
        for name, receipt in list(self._waiting.items()):
            path = self._free_path(name)
            try:
                write_atomically(path, self._vault.withdraw(receipt))
                if name in self._modes:
                    path.chmod(self._modes[name])
            except OSError as error:
                failures.append(f"the log '{path}' was not written: {error.strerror or error}")
            del self._waiting[name]
        return failures

    def close(self) -> None:
        self._vault.close()

    def _keep(self, name: str, text: str) -> None:
        self._waiting[name] = self._vault.deposit(_sealed(text.encode()))

    def _will_replace(self, path: Path) -> bool:
        name = FILE_NAME.fullmatch(path.name.casefold())
        if name is None or name["stem"] not in self._folded_stems:
            return False
        return int(name["run"]) <= self._runs if name["run"] else self._has_pages

    def _free_path(self, name: str) -> Path:
        """The log's usual path, or a numbered one if another file or link took it during the grading."""
        usual, copies = self._folder / name, count(2)
        path = usual
        while os.path.lexists(path) and not _is_unchanged_log(path):
            path = usual.with_stem(f"{usual.stem}-{next(copies)}")
        return path


def _stems(names: Sequence[str]) -> Iterator[str]:
    """Yield a file name stem for each entry. The stems are unique even where letter case is ignored."""
    taken = set()
    for name in names:
        stem = re.sub(r"\W+", "-", name.removesuffix(".py"))[-MAX_STEM:].strip("-")
        unique, copies = stem, 1
        while unique.casefold() in taken:
            unique = f"{stem}-{(copies := copies + 1)}"
        taken.add(unique.casefold())
        yield unique
