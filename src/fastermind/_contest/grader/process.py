"""The referee's side of an entry's process: starting it, waiting for it by a deadline, and ending it."""

import json
import os
import signal
import subprocess
import threading
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from . import host
from .host import End, Message, RunEnded
from .workplace import Workplace

MAX_LINE = 1 << 17  # bytes; more than the host's longest message
POLL_SECONDS = 0.05  # how often a wait checks whether the process has died or the grading was stopped
KEPT_BYTES = 1 << 19  # this many bytes are kept from the start of an entry's output, and from its end
LAST_WORDS_SECONDS = 1  # the wait for the output pipe to close; only an escaped process keeps it open longer


class Printed:
    """An entry's printed output. Only the start and the end are kept, since the output may be endless."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._kept, self._dropped = bytearray(), 0
        self._reader = threading.Thread(target=self._read, args=[pipe], daemon=True)
        self._reader.start()

    def text(self) -> str:
        self._reader.join(LAST_WORDS_SECONDS)
        gap = b"\n[%d bytes left out]\n" % self._dropped if self._dropped else b""
        return (self._kept[:KEPT_BYTES] + gap + self._kept[KEPT_BYTES:]).decode(errors="backslashreplace")

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), KEPT_BYTES):
                self._kept += chunk
                excess = max(len(self._kept) - 2 * KEPT_BYTES, 0)
                del self._kept[KEPT_BYTES : KEPT_BYTES + excess]
                self._dropped += excess


class EntryProcess:
    """The Python process for one run of an entry. Its messages are checked: an entry can write anything."""

    def __init__(self, workplace: Workplace, run: int, keep_output: bool, stop: threading.Event) -> None:
        variables = {
            "PYTHONHASHSEED": str(run),  # so that a set of strings has a repeatable order
            "PYTHONIOENCODING": "utf-8:backslashreplace",  # so that no print fails
            "PYTHONUNBUFFERED": "1" if keep_output else "",  # a killed process would lose buffered output
            "OPENBLAS_NUM_THREADS": "1",  # NumPy's memory for each core would count towards the limit
            "MALLOC_ARENA_MAX": "1",  # glibc would reserve 64 MB for each thread
        }
        self._process = workplace.start(
            [host.__file__, workplace.path],
            variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if keep_output else subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the referee alone
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # likewise, on Windows
        )
        self.printed = Printed(self._process.stderr) if self._process.stderr else None
        self._stop = stop
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        pipes = (self._process.stdin, self._process.stdout)
        threading.Thread(target=self._relay, args=pipes, daemon=True).start()

    def ask(self, request: Message, deadline: float) -> Message:
        """The host's answer. Raises TimeoutError at `deadline`, and RunEnded if the entry cannot go on."""
        self._requests.put(host.encode(request))
        status = None
        while (left := deadline - time.perf_counter()) > 0:
            if self._stop.is_set():
                raise CancelledError
            with suppress(Empty):
                return _decode(self._answers.get(timeout=min(left, POLL_SECONDS)))
            if status is not None:  # the process was dead throughout that wait, so no answer is coming
                raise _death(status)
            status = self._process.poll()
        raise TimeoutError

    def close(self) -> None:
        host.kill_with_children(self._process.pid)
        self._process.kill()
        self._process.wait()
        self._requests.put(b"")

    def _relay(self, to_host: IO[bytes], from_host: IO[bytes]) -> None:
        """Do the blocking reads and writes on a thread: pipes have no timeout that works everywhere."""
        with suppress(OSError), to_host, from_host:
            while request := self._requests.get():
                to_host.write(request)
                to_host.flush()
                if answer := from_host.readline(MAX_LINE):
                    self._answers.put(answer)


def garbled() -> RunEnded:
    return RunEnded(End.CRASHED, "it wrote into the grader's own pipe")


def _decode(line: bytes) -> Message:
    try:
        match json.loads(line):
            case {"end": str(end), "detail": str(detail), **others}:
                raise RunEnded(End(end), detail, str(others.get("given", "")))
            case dict(answer):
                return answer
    except (ValueError, RecursionError):
        pass
    raise garbled()


def _death(status: int) -> RunEnded:
    if status < 0:
        return RunEnded(End.CRASHED, f"killed by signal {-status} ({signal.strsignal(-status)})")
    return RunEnded(End.EXITED, f"its process ended with status {status}")
