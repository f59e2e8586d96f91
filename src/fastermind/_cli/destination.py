"""The one guard on the files that commands write: a file is replaced only if nothing is lost by that."""

from collections.abc import Callable
from pathlib import Path

from .._base.errors import InvalidInput
from .._base.files import fingerprint, free_name
from .._base.replacing import is_stream

Objection = Callable[[Path], str | None]  # why a file must not be replaced, such as "is not a tree"


class Diverted(InvalidInput):
    """A file was left as it is, and what was meant for it was written to `spare`."""

    spare: Path


class Destination:
    """A file that a command will write, perhaps hours later. An objection to replacing it is raised at once.

    `force` allows the file that is there now to be replaced, but none that appears or changes later.
    """

    def __init__(
        self,
        path: Path,
        objection: Objection,
        *,
        force: bool = False,
        remedy: str = "choose another name, or add --force to replace it",
    ) -> None:
        self.path, self._objection, self._approved = path, objection, fingerprint(path)
        if not force and (reason := self._object()):
            raise InvalidInput(f"the file {path} {reason}, and is left as it is: {remedy}")

    def write(self, save: Callable[[Path], None]) -> None:
        """Raises Diverted if the file has become one that must not be replaced."""
        if fingerprint(self.path) != self._approved and (reason := self._object()):
            raise self.divert(save, f"has changed while the command ran, and {reason}")
        save(self.path)
        self._approved = fingerprint(self.path)

    def divert(self, save: Callable[[Path], None], reason: str) -> Diverted:
        """Saves under a free name beside the file, and returns the error that says so."""
        save(spare := free_name(self.path, "new"))
        error = Diverted(f"the file {self.path} {reason}, so it is left as it is: the new file is {spare}")
        error.spare = spare
        return error

    @property
    def holds_data(self) -> bool:
        return not is_stream(self.path) and self.path.is_file() and self.path.stat().st_size > 0

    def _object(self) -> str | None:
        return self._objection(self.path) if self.holds_data else None
