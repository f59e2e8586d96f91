"""The program that an entry runs in: it imports the entry, keeps its history and relays its guesses.

This script runs on any Python from 3.6 on, needs only the standard library, and takes the entry's path as its
argument. Each message is a line of JSON, and the referee speaks first:

    {"run", "megabytes", "libraries", "confined"}    is answered by {}, once the entry is imported
    {"length"} or {"reply"}                          is answered by {"guess", "characters"}

In place of either answer, {"end", "detail"} says why the entry cannot go on. If a move fails, or its guess
has the wrong length, the message also has "given": the history that the entry was given, as Python.
"""

import sys

LOADED_BY_PYTHON = frozenset(sys.modules)  # the modules that were loaded before this script's own imports

import importlib.machinery
import importlib.util
import json
import math
import operator
import os
import random
import reprlib
import signal
import subprocess
import threading
import traceback
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum
from itertools import islice
from pathlib import Path
from queue import Queue
from typing import Any, Callable, Dict, List

MAX_DETAIL = 300  # the most characters of an entry's error message that are sent to the referee
MAX_ITEMS = 40  # the most items read from a guess, which is enough to tell that it is too long
MAX_SHOWN_ROWS = 200  # a longer history is not shown. The course's limit on guesses allows 149 rows
MAX_SHOWN_TEXT = 30_000  # a history that takes more characters than this is not shown
MAX_SHOWN_DEPTH = 5  # a history has rows, a row has a guess, a guess has items, and an item may be a tuple
BLANK = "_"  # stands for any item of a guess that is not equal to a digit
DIGIT_OF = {digit: str(digit) for digit in range(10)}

Message = Dict[str, Any]
Decoder = Callable[[List[Any]], object]


class End(str, Enum):
    """How a run ended."""

    OUT_OF_GUESSES = "out of guesses"
    OUT_OF_TIME = "out of time"
    OUT_OF_MEMORY = "out of memory"
    ILLEGAL_GUESS = "illegal guess"
    CRASHED = "crashed"
    EXITED = "exited"
    IMPORT_FAILED = "import failed"
    IMPORT_TIMED_OUT = "import timed out"


class RunEnded(Exception):
    """The entry cannot go on."""

    def __init__(self, end: End, detail: str = "", given: str = "") -> None:
        self.end, self.detail, self.given = end, detail, given


def encode(message: Message) -> bytes:
    return json.dumps(message).encode() + b"\n"


def kill_with_children(pid: int) -> None:
    """End a host, and the processes that its entry started."""
    with suppress(OSError):  # the processes may all have ended already
        if sys.platform == "win32":
            command = ["taskkill", "/F", "/T", "/PID", str(pid)]
            subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        else:
            os.killpg(pid, signal.SIGKILL)


class Channel:
    """The pipes to the referee.

    They are moved off stdin and stdout, so the entry's `input` gets end of file and `print` goes to stderr.
    """

    def __init__(self) -> None:
        self._incoming, self._outgoing, self._owner = os.dup(0), os.dup(1), os.getpid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._requests: Queue[Message] = Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def receive(self) -> Message:
        return self._requests.get()

    def send(self, line: bytes) -> None:
        if os.getpid() != self._owner:  # a process that the entry forked must not answer the referee
            os._exit(0)
        os.write(self._outgoing, line)

    def _listen(self) -> None:
        """Read on a thread, so that an entry that hangs still ends if the referee is killed."""
        with os.fdopen(self._incoming, "rb") as lines:
            for line in lines:
                self._requests.put(json.loads(line))
        kill_with_children(os.getpid())
        os._exit(1)  # on Windows, taskkill may be missing or refuse


class Given:
    """The history as it was before the latest move, since the entry may change it during that move."""

    def __init__(self) -> None:
        self._history: List[Any] = []

    def note(self, history: List[Any]) -> None:
        """This runs on the entry's clock, so it copies only the rows and their guesses."""
        self._history = list(map(_copied, history)) if len(history) <= 1 + MAX_SHOWN_ROWS else []

    def text(self) -> str:
        """The history as Python, or "" if there is none or it cannot be shown."""
        with suppress(Exception):  # the entry's own objects may raise anything
            text = ascii(_plain(self._history, 1 + MAX_SHOWN_ROWS, MAX_SHOWN_DEPTH))
            if self._history and len(text) <= MAX_SHOWN_TEXT:
                return text
        return ""


def _copied(row: Any) -> Any:
    """The row with a list of its guess's items, unless the guess is of a type that cannot change."""
    if type(row) is tuple and len(row) == 2 and _is_sequence(row[0]) and not isinstance(row[0], (str, tuple)):
        return list(islice(row[0], MAX_ITEMS)), row[1]
    return row


def _is_sequence(value: Any) -> bool:
    return isinstance(value, Sequence) or getattr(value, "ndim", 0) == 1


def _plain(value: Any, most: int, depth: int) -> Any:
    """The nearest value that Python can write as a literal. An item of any other type keeps its score."""
    if value is None or type(value) is bool or (type(value) is float and math.isfinite(value)):
        return value
    if isinstance(value, str):
        return str(value)[:MAX_ITEMS]
    if isinstance(value, (list, tuple)) and depth:
        items = [_plain(item, MAX_ITEMS, depth - 1) for item in islice(value, most)]
        return tuple(items) if isinstance(value, tuple) else items
    with suppress(TypeError):
        return operator.index(value)
    with suppress(TypeError, KeyError):
        return int(DIGIT_OF[value])
    return None


def main() -> None:
    channel, given = Channel(), Given()
    setup = channel.receive()
    path = Path(sys.argv[1])
    # Build this message in advance, because there may be no memory left when it is needed.
    out_of_memory = encode({"end": End.OUT_OF_MEMORY, "detail": ""})
    end = End.IMPORT_FAILED
    try:
        _cap_memory(setup["megabytes"])
        if setup["confined"]:
            _keep_semaphores_in_memory()
        random.seed(setup["run"])  # makes the entry repeatable without revealing the seed of the secrets
        _put_first_on_path(path, setup["libraries"])
        decoder = _load(path)
        end = End.CRASHED
        channel.send(encode({}))
        _play(decoder, channel, given)
    except MemoryError:
        channel.send(out_of_memory)
    except RunEnded as ending:
        channel.send(encode({"end": ending.end, "detail": ending.detail, "given": given.text()}))
    except BaseException as error:
        end = End.EXITED if isinstance(error, SystemExit) else end
        _print_traceback(error)
        channel.send(encode({"end": end, "detail": _describe(error, path), "given": given.text()}))


def _cap_memory(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash leaves no dump in the student's folder
        with suppress(ValueError, OSError):  # a lower cap is in force, or the system does not support one
            resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


def _keep_semaphores_in_memory() -> None:
    """Let `multiprocessing` work without /dev/shm, where it would make a file for each of its locks.

    A semaphore in anonymous shared memory serves the processes that the entry forks just as well.
    """
    try:
        ctypes, mmap, native = map(importlib.import_module, ("ctypes", "mmap", "_multiprocessing"))
        named = native.SemLock
    except (ImportError, AttributeError):  # this Python was built without one of these modules
        return
    # Keep every semaphore alive. A forked process may still use it, and freeing it would call sem_close,
    # which is valid only for named semaphores.
    kept = []

    def unnamed(kind: int, value: int, most: int, _name: str, _unlink: bool) -> object:
        page = mmap.mmap(-1, mmap.PAGESIZE)
        address = ctypes.addressof(ctypes.c_char.from_buffer(page))
        ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), True, value)
        semaphore = named._rebuild(address, kind, most, None)  # noqa: SLF001
        kept.append((page, semaphore))
        return semaphore

    vars(unnamed)["SEM_VALUE_MAX"] = named.SEM_VALUE_MAX
    vars(native)["SemLock"] = unnamed


def _put_first_on_path(path: Path, libraries: List[str]) -> None:
    """Put the entry's folder first on `sys.path`, so its modules shadow even those this script imported."""
    folder, own_folder = str(path.parent), Path(__file__).resolve().parent
    sys.path = [folder, *(place for place in sys.path if Path(place).resolve() != own_folder), *libraries]
    for name in set(sys.modules) - LOADED_BY_PYTHON:
        spec = importlib.machinery.PathFinder.find_spec(name.partition(".")[0], [folder])
        if spec and spec.has_location and spec.origin != str(path):
            del sys.modules[name]


def _load(path: Path) -> Decoder:
    """Import the entry from a file of any name, and return the `decodificatore` that a star import gives."""
    sys.argv = [str(path)]
    name = path.stem if path.stem.isidentifier() and path.stem not in sys.modules else "entry"
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, str(path), loader=loader)
    assert spec is not None  # the spec can be None only when no loader is given
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    if not callable(getattr(module, "decodificatore", None)):
        raise RunEnded(End.IMPORT_FAILED, f"{path.name} has no function named decodificatore")
    exported = {public: getattr(module, public) for public in getattr(module, "__all__", ["decodificatore"])}
    if "decodificatore" not in exported:
        raise RunEnded(End.IMPORT_FAILED, f"{path.name} leaves decodificatore out of __all__")
    decoder: Decoder = exported["decodificatore"]
    return decoder


def _play(decoder: Decoder, channel: Channel, given: Given) -> None:
    """Answer the referee's requests with the entry's guesses.

    As in the course's simulator, a game's history is one list that is extended in place, and it holds the
    very objects that the entry returned.
    """
    history: List[Any] = []
    guess, length = None, 0
    while True:
        request = channel.receive()
        if "length" in request:
            length = request["length"]
            history = [length]
        else:
            history.append((guess, tuple(request["reply"])))
        given.note(history)
        guess = decoder(history)
        answer = spelled(guess)
        if len(answer["guess"]) != length:  # the referee will refuse this guess
            answer["given"] = given.text()
        channel.send(encode(answer))


def spelled(guess: Any) -> Message:
    """Build the message for a guess: its digits and blanks, and whether every item was a digit character."""
    if not _is_sequence(guess):
        raise RunEnded(End.ILLEGAL_GUESS, f"a guess must be a list of digits, not {reprlib.repr(guess)}")
    items = list(islice(guess, MAX_ITEMS))
    if all(isinstance(item, str) and item in DIGIT_OF.values() for item in items):
        return {"guess": "".join(items), "characters": True}
    try:
        return {"guess": "".join(DIGIT_OF.get(item, BLANK) for item in items), "characters": False}
    except TypeError as error:  # the course's simulator also fails on an unhashable item
        raise RunEnded(End.ILLEGAL_GUESS, f"the guess {reprlib.repr(guess)} holds an {error}") from None


def _print_traceback(error: BaseException) -> None:
    """Print the traceback for the log, without the leading frames of this script and of the importer."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith((__file__, "<frozen")):
        frames = frames.tb_next
    with suppress(Exception):  # the entry may have closed stderr, or shadowed a module that traceback needs
        traceback.print_exception(type(error), error, frames)


def _describe(error: BaseException, path: Path) -> str:
    """Summarise the error, with the innermost line of its traceback that lies in the entry's folder."""
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
        text = error.msg
    own = (
        f"{Path(file).name}, line {line}" for file, line in places[::-1] if path.parent in Path(file).parents
    )
    summary = f"{type(error).__name__}: {text}" if text else type(error).__name__
    return f"{summary[:MAX_DETAIL]} ({next(own, path.name)})"


if __name__ == "__main__":
    main()
