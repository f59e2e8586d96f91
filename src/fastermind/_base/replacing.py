"""Writing a file so that a crash leaves the old contents or the new. A write-protected file is refused.

`_contest/entry/writer.py` runs this file by its path, so it may use only Python 3.6 and the standard library.
"""
# ruff: noqa: UP035, UP045

import errno
import os
import stat
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Callable, Iterator, Optional, Union

PathLike = Union[str, "os.PathLike[str]"]

PATIENCE_SECONDS = 5.0  # how long to keep retrying a file that another program holds open
_PAUSE_SECONDS = 0.05
_WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_MAX_LINKS = 40


def write_atomically(path: PathLike, data: bytes) -> None:
    """Write a file, following links. A replaced file keeps its mode and, where allowed, its owner."""
    with blaming(path):
        if is_stream(path):
            _write_in_place(path, data)
            return
        old, target = replaceable(path), target_of(path)
        with temporary(draft_beside(target)) as draft:
            if old:
                _inherit(draft, old)
            draft.write(data)
            draft.flush()
            os.fsync(draft.fileno())
            draft.close()  # Windows cannot rename an open file
            patiently(lambda: Path(draft.name).replace(target))


def is_stream(path: PathLike) -> bool:
    """Whether the path is a pipe, a device or a descriptor of this process. These are written in place."""
    if descriptor_of(path) is not None:
        return True
    return Path(path).exists() and not Path(path).is_file() and not Path(path).is_dir()


def descriptor_of(path: PathLike) -> Optional[int]:
    """The file descriptor that a path such as /dev/fd/1 or /dev/stdout names, or None for other paths."""
    name = Path(path)
    for _ in range(_MAX_LINKS):
        if name.name.isdecimal() and target_of(name.parent) in map(target_of, ("/dev/fd", "/proc/self/fd")):
            return int(name.name)
        if not name.is_symlink():
            break
        name = name.parent / os.readlink(name)  # noqa: PTH115
    return None


def replaceable(path: PathLike) -> Optional[os.stat_result]:
    """Return the file's `stat`, or None if there is no file. Raises OSError if it may not be replaced."""
    try:
        status = Path(path).stat()
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(status.st_mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    # A rename ignores the file's permissions, so check them here. Root always passes os.access.
    if not status.st_mode & _WRITE_BITS or not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "The file is write-protected")
    if sys.platform != "win32":
        folder = target_of(path).parent.stat()
        if folder.st_mode & stat.S_ISVTX and os.geteuid() not in (0, status.st_uid, folder.st_uid):
            raise OSError(errno.EPERM, "In this folder, only the file's owner may replace it")
    # Only opening the file reveals whether a Windows access control list forbids writing.
    patiently(lambda: os.close(os.open(path, os.O_WRONLY)))
    return status


def target_of(path: PathLike) -> Path:
    return Path(os.path.realpath(path))


def draft_beside(target: Path) -> Path:
    return target.with_name(f".{os.urandom(8).hex()}.tmp")


@contextmanager
def temporary(path: Path) -> Iterator[BinaryIO]:
    """Create and open a file, and delete it on exit unless it has been renamed.

    `tempfile` is avoided because on Windows it retries billions of times in a folder that denies access.
    """
    file = path.open("xb")
    try:
        with file:
            yield file
    finally:
        with suppress(OSError):
            patiently(path.unlink)


def patiently(action: Callable[[], object]) -> None:
    """Retry `action` on PermissionError, which Windows raises while, say, a virus scanner has a file open."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            action()
            return
        time.sleep(_PAUSE_SECONDS)
    action()


@contextmanager
def blaming(path: PathLike) -> Iterator[None]:
    """Make any OSError name the path that the user gave, not a temporary draft or a link's target."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _write_in_place(path: PathLike, data: bytes) -> None:
    """Write to a stream. A descriptor is not reopened: that would truncate a file the shell appends to."""
    descriptor = descriptor_of(path)
    with open(path if descriptor is None else descriptor, "wb", closefd=descriptor is None) as stream:
        stream.write(data)


def _inherit(draft: BinaryIO, old: os.stat_result) -> None:
    if sys.platform != "win32":
        # Set the group and the owner separately, because one change may be allowed without the other.
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.fchown(draft.fileno(), owner, group)
        os.fchmod(draft.fileno(), stat.S_IMODE(old.st_mode))
