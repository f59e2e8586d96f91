"""The file that holds a tree or a checkpoint. docs/file-format.md specifies it."""

import errno
import json
import os
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .._base.checks import quote
from .._base.errors import BadTreeFile, InvalidInput, LimitNotMet
from .._base.files import PathLike, write_atomically
from .._engines.trees import FIELD_PLACES, NODE_BYTES
from .._game.game import Game

TREE, CHECKPOINT = b"FMTREE", b"FMCKPT"
# The newest format has room for lists of words, for marks and for tries. Any other file is written in the
# last format before that, which other programs may read already.
NEWEST_VERSION, PACKED_VERSIONS = 4, {TREE: 2, CHECKPOINT: 3}
MAX_FILE_BYTES = 1 << 30
MAX_HEADER_BYTES = 1 << 25
MAX_PATH = 32_767  # characters; past it, Python on Windows raises ValueError
MAX_NODES = 1 << 26

_PREFIX = struct.Struct("<6sHII")  # magic, version, bytes of header, nodes
_CHECKSUM = struct.Struct("<I")
# For each format version, the bytes that a node's guess, size and reply take in the file.
_FIELD_BYTES = {
    1: (5, 3, 1),
    2: (5, 4, 1),
    3: (5, 4, 1),
    4: (5, 4, 7),
}
_COLUMNS = {
    version: [place for places, size in zip(FIELD_PLACES, sizes, strict=True) for place in places[:size]]
    for version, sizes in _FIELD_BYTES.items()
}


def write(path: PathLike, magic: bytes, game: Game, header: dict[str, Any], nodes: bytes) -> None:
    made = (header if magic == TREE else header["job"])["made"]
    is_new = game.secrets.is_list or game.feedback.marks_positions or "tries" in made
    version = NEWEST_VERSION if is_new else PACKED_VERSIONS[magic]
    text = json.dumps(header, separators=(",", ":"), sort_keys=True).encode()
    columns = zlib.compress(b"".join(nodes[column::NODE_BYTES] for column in _COLUMNS[version]))
    body = _PREFIX.pack(magic, version, len(text), len(nodes) // NODE_BYTES) + text + columns
    write_atomically(checked_path(path), body + _CHECKSUM.pack(zlib.crc32(body)))


@contextmanager
def reading(path: PathLike, magic: bytes) -> Iterator[tuple[int, Any, bytes]]:
    """Gives a file's version, header and nodes. An error in the block becomes a BadTreeFile."""
    with checked_path(path).open("rb") as file:
        size = os.fstat(file.fileno()).st_size or MAX_FILE_BYTES  # a pipe has no size
        data = file.read(min(size, MAX_FILE_BYTES) + 1)
    with blaming(path, magic):
        yield _decoded(data, magic)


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


def _decoded(data: bytes, magic: bytes) -> tuple[int, Any, bytes]:
    if not data.startswith(magic) or not _PREFIX.size + _CHECKSUM.size <= len(data) <= MAX_FILE_BYTES:
        raise ValueError("it is some other kind of file, or damaged")
    body = memoryview(data)[: -_CHECKSUM.size]
    _, version, header_bytes, count = _PREFIX.unpack_from(body)
    if _CHECKSUM.pack(zlib.crc32(body)) != data[-_CHECKSUM.size :]:
        raise ValueError("its checksum is wrong, so it is damaged or cut short")
    if not 1 <= version <= NEWEST_VERSION:
        raise ValueError(f"it has format version {version}, and this fastermind reads up to {NEWEST_VERSION}")
    if header_bytes > MAX_HEADER_BYTES or count > MAX_NODES:
        raise ValueError(f"it claims over {MAX_HEADER_BYTES:,} bytes of header or {MAX_NODES:,} nodes")
    header_end = _PREFIX.size + header_bytes
    header = json.loads(str(body[_PREFIX.size : header_end], "utf-8"))
    inflater, stored = zlib.decompressobj(), _COLUMNS[version]
    columns = inflater.decompress(body[header_end:], count * len(stored) + 1)
    if len(columns) != count * len(stored) or not inflater.eof or inflater.unused_data:
        raise ValueError(f"it does not hold the {count:,} nodes that it claims")
    nodes = bytearray(count * NODE_BYTES)
    for index, column in enumerate(stored):
        nodes[column::NODE_BYTES] = columns[index * count : (index + 1) * count]
    return version, header, bytes(nodes)
