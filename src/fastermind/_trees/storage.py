"""Reading and writing the file that holds a tree or a checkpoint. encoding.py has its bytes."""

import errno
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .._base.checks import quote
from .._base.errors import BadTreeFile, InvalidInput, LimitNotMet
from .._base.files import PathLike, write_atomically
from .._game.game import Game
from .encoding import CHECKPOINT as CHECKPOINT
from .encoding import MAX_FILE_BYTES, NEWEST_VERSION, PACKED_VERSIONS, decoded, encoded
from .encoding import TREE as TREE

MAX_PATH = 32_767  # characters; past it, Python on Windows raises ValueError


def write(path: PathLike, magic: bytes, game: Game, header: dict[str, Any], nodes: bytes) -> None:
    made = (header if magic == TREE else header["job"])["made"]
    is_new = game.secrets.is_list or game.feedback.marks_positions or "tries" in made
    version = NEWEST_VERSION if is_new else PACKED_VERSIONS[magic]
    text = json.dumps(header, separators=(",", ":"), sort_keys=True).encode()
    write_atomically(checked_path(path), encoded(magic, version, text, nodes))


@contextmanager
def reading(path: PathLike, magic: bytes) -> Iterator[tuple[int, Any, bytes]]:
    """Gives a file's version, header and nodes. An error in the block becomes a BadTreeFile."""
    with checked_path(path).open("rb") as file:
        size = os.fstat(file.fileno()).st_size or MAX_FILE_BYTES  # a pipe has no size
        data = file.read(min(size, MAX_FILE_BYTES) + 1)
    with blaming(path, magic):
        version, header, nodes = decoded(data, magic)
        yield version, json.loads(header.decode()), nodes


@contextmanager
def blaming(path: PathLike, magic: bytes) -> Iterator[None]:
    """Turns the errors that a file's contents can cause into a BadTreeFile that names it."""
    try:
        yield
    except (BadTreeFile, LimitNotMet, KeyError, ValueError, TypeError, RecursionError, zlib.error) as error:
        kind = "tree" if magic == TREE else "checkpoint"
        reason = f"its header lacks {error}" if isinstance(error, KeyError) else error
        raise BadTreeFile(f"{path} is not a usable {kind} file: {reason}") from None


def checked_path(path: object) -> Path:
    with suppress(UnicodeEncodeError):
        if isinstance(path, str | os.PathLike) and b"\0" not in os.fsencode(path):
            if len(name := os.fsdecode(path)) > MAX_PATH:
                raise OSError(errno.ENAMETOOLONG, os.strerror(errno.ENAMETOOLONG), name)
            return Path(name)
    raise InvalidInput(f"expected a file's path, not {quote(path)}")
