"""The program that an entry runs in: it imports the entry, keeps its history and relays its guesses.

It is a script for any Python from 3.6 on, needs only the standard library, and takes the entry's path as its
argument. Each message is a line of JSON, and the referee speaks first:

    {"run", "megabytes", "libraries", "confined"}    is answered by {}, once the entry is imported
    {"length"} or {"reply"}                          is answered by {"guess", "characters"}

In place of either answer, {"end", "detail"} says why the entry cannot go on.
"""

import sys

LOADED_BY_PYTHON = frozenset(sys.modules)  # taken before this script's imports add to them

import importlib.machinery
import importlib.util
import json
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

MAX_DETAIL = 300  # characters of an entry's own text that are passed on
MAX_ITEMS = 40  # enough of a guess to tell that it is too long
BLANK = "_"  # in a guess, an item that equals no digit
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

    def __init__(self, end: End, detail: str = "") -> None:
        self.end, self.detail = end, detail


def encode(message: Message) -> bytes:
    return json.dumps(message).encode() + b"\n"


def kill_with_children(pid: int) -> None:
    """End a host, and the processes that its entry started."""
    with suppress(OSError):  # they have all ended already
        if sys.platform == "win32":
            command = ["taskkill", "/F", "/T", "/PID", str(pid)]
            subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        else:
            os.killpg(pid, signal.SIGKILL)


class Channel:
    """The pipes to the referee, moved aside: the entry's `input` meets nothing, and `print` joins stderr."""

    def __init__(self) -> None:
        self._incoming, self._outgoing, self._owner = os.dup(0), os.dup(1), os.getpid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._requests: Queue[Message] = Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def receive(self) -> Message:
        return self._requests.get()

    def send(self, line: bytes) -> None:
        if os.getpid() != self._owner:  # a copy that the entry forked must not answer for it
            os._exit(0)
        os.write(self._outgoing, line)

    def _listen(self) -> None:
        """Read on a thread, so that an entry that hangs still ends if the referee is killed."""
        with os.fdopen(self._incoming, "rb") as lines:
            for line in lines:
                self._requests.put(json.loads(line))
        kill_with_children(os.getpid())
        os._exit(1)  # on Windows, taskkill may be missing or refuse


def main() -> None:
    channel = Channel()
    setup = channel.receive()
    path = Path(sys.argv[1])
    out_of_memory = encode({"end": End.OUT_OF_MEMORY, "detail": ""})  # there may be no room to build it later
    end = End.IMPORT_FAILED
    try:
        _cap_memory(setup["megabytes"])
        if setup["confined"]:
            _keep_semaphores_in_memory()
        random.seed(setup["run"])  # repeatable, yet with nothing in it of the secrets' seed
        _put_first_on_path(path, setup["libraries"])
        decoder = _load(path)
        end = End.CRASHED
        channel.send(encode({}))
        _play(decoder, channel)
    except MemoryError:
        channel.send(out_of_memory)
    except RunEnded as ending:
        channel.send(encode({"end": ending.end, "detail": ending.detail}))
    except BaseException as error:
        end = End.EXITED if isinstance(error, SystemExit) else end
        _print_traceback(error)
        channel.send(encode({"end": end, "detail": _describe(error, path)}))


def _cap_memory(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash leaves no dump in the student's folder
        with suppress(ValueError, OSError):  # a lower cap is in force, or the system takes none
            resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


def _keep_semaphores_in_memory() -> None:
    """Let `multiprocessing` work without /dev/shm, where it would make a file for each of its locks.

    A semaphore in anonymous shared memory serves the processes that the entry forks just as well.
    """
    try:
        ctypes, mmap, native = map(importlib.import_module, ("ctypes", "mmap", "_multiprocessing"))
        named = native.SemLock
    except (ImportError, AttributeError):  # this Python was built without one of them
        return
    kept = []  # a forked process may still use a semaphore, and sem_close takes only those with names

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
    """Let the modules beside the entry hide those of the same name, even those that this script uses."""
    folder, own_folder = str(path.parent), Path(__file__).resolve().parent
    sys.path = [folder, *(place for place in sys.path if Path(place).resolve() != own_folder), *libraries]
    for name in set(sys.modules) - LOADED_BY_PYTHON:
        spec = importlib.machinery.PathFinder.find_spec(name.partition(".")[0], [folder])
        if spec and spec.has_location and spec.origin != str(path):
            del sys.modules[name]


def _load(path: Path) -> Decoder:
    """The function that a star import brings. Any file name will do, even one that `import` cannot spell."""
    sys.argv = [str(path)]
    name = path.stem if path.stem.isidentifier() and path.stem not in sys.modules else "entry"
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, str(path), loader=loader)
    assert spec is not None  # it is None only for want of a loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    if not callable(getattr(module, "decodificatore", None)):
        raise RunEnded(End.IMPORT_FAILED, f"{path.name} has no function named decodificatore")
    exported = {public: getattr(module, public) for public in getattr(module, "__all__", ["decodificatore"])}
    if "decodificatore" not in exported:
        raise RunEnded(End.IMPORT_FAILED, f"{path.name} leaves decodificatore out of __all__")
    decoder: Decoder = exported["decodificatore"]
    return decoder


def _play(decoder: Decoder, channel: Channel) -> None:
    """As the course's simulator does, extend one list in place and keep the very object returned."""
    history: List[Any] = []
    guess = None
    while True:
        request = channel.receive()
        if "length" in request:
            history = [request["length"]]
        else:
            history.append((guess, tuple(request["reply"])))
        guess = decoder(history)
        channel.send(encode(spelled(guess)))


def spelled(guess: Any) -> Message:
    """A guess as digits and blanks, and whether it came wholly as the characters of digits."""
    if not isinstance(guess, Sequence) and getattr(guess, "ndim", 0) != 1:
        raise RunEnded(End.ILLEGAL_GUESS, f"a guess must be a list of digits, not {reprlib.repr(guess)}")
    items = list(islice(guess, MAX_ITEMS))
    if all(isinstance(item, str) and item in DIGIT_OF.values() for item in items):
        return {"guess": "".join(items), "characters": True}
    try:
        return {"guess": "".join(DIGIT_OF.get(item, BLANK) for item in items), "characters": False}
    except TypeError as error:  # the simulator makes a set of the guess
        raise RunEnded(End.ILLEGAL_GUESS, f"the guess {reprlib.repr(guess)} holds an {error}") from None


def _print_traceback(error: BaseException) -> None:
    """For the log, from the first frame that is not this script's."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith((__file__, "<frozen")):
        frames = frames.tb_next
    with suppress(Exception):  # the entry may have closed the stream, or hidden a module that this needs
        traceback.print_exception(type(error), error, frames)


def _describe(error: BaseException, path: Path) -> str:
    """The error, and the last line in the entry's folder that led to it."""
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
