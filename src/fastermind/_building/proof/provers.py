"""The searches that run a proof's tasks, and the life of the memo that those in one process share."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Timer
from typing import Any, NamedTuple

from ..._core.search.context import Context
from ..._core.search.exact import Exact
from ..._core.search.feasibility import Feasibility
from ..._core.search.memo import Memo
from ..._game.game import engine_game
from ..._game.rules import Rules
from ..runner import Runner
from ..spec import BuildSpec
from ..workers import Allowance, core_count, tell_every_worker, worker_allowance

Prover = Exact | Feasibility

_THREAD_BYTES = (
    128 << 20
)  # enough for one thread: half for its pages of guesses, and half for its reply tables
_LEAST_MEMO_BYTES = 1 << 20
# A worker that is given no task for this share of its memo's age frees the memo, within these limits.
_IDLE_SHARE, _LEAST_IDLE_SECONDS, _MOST_IDLE_SECONDS = 1 / 8, 1.0, 120.0


class _Settings(NamedTuple):
    kind: type[Prover]
    rules: Rules
    candidates_only: bool
    memory: int  # the bytes that the build allows each process


class Provers:
    """Searches of one kind that share a memo. Each serves one thread at a time."""

    def __init__(self, settings: _Settings, allowance: Allowance) -> None:
        """The threads take at most half of the allowance.

        The memo gets two thirds of the rest, which leaves room for its old table while it doubles.
        """
        self.settings, self._idle = settings, list[Prover]()
        self._thread_bytes = min(_THREAD_BYTES, allowance.memory // 2 // allowance.threads)
        spare = allowance.memory - allowance.threads * self._thread_bytes
        self.memo_bytes = max(spare * 2 // 3, _LEAST_MEMO_BYTES)
        self._memo = Memo(self.memo_bytes, shared=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return _RemoteProvers, (self.settings,)

    @contextmanager
    def lend(self) -> Iterator[Prover]:
        kind, rules, candidates_only, _ = self.settings
        try:
            prover = self._idle.pop()
        except IndexError:
            pages = self._thread_bytes // 2
            prover = kind(Context(engine_game(rules), candidates_only, memo=self._memo, page_memory=pages))
        try:
            yield prover
        finally:
            prover.watch(None)
            self._idle.append(prover)


@contextmanager
def provers_for(runner: Runner, spec: BuildSpec, kind: type[Prover]) -> Iterator[Provers]:
    """The provers of one proof. When it ends, the workers in other processes are told to free theirs."""
    settings = _Settings(kind, spec.start.rules, spec.strategy.candidates_only, spec.memory)
    threads = min(runner.width, core_count()) if runner.shares_memory else 1
    try:
        yield Provers(settings, Allowance(spec.memory, threads))
    finally:
        tell_every_worker(runner.executor, free_worker_memo)


class _RemoteProvers(NamedTuple):
    """What a task holds in place of its `Provers`, once it has been sent to another process."""

    settings: _Settings

    @contextmanager
    def lend(self) -> Iterator[Prover]:
        with _worker_memo.provers(self.settings) as provers, provers.lend() as prover:
            yield prover


class _WorkerMemo:
    """Keeps a worker process's provers from one task to the next.

    It frees them once no task has come for a while, since a build may end without being able to say so.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._kept: Provers | None = None
        self._timer: Timer | None = None
        self._made_at, self._tasks = 0.0, 0

    @contextmanager
    def provers(self, settings: _Settings) -> Iterator[Provers]:
        with self._lock:
            if self._timer is not None:
                self._timer.cancel()
            if self._kept is None or self._kept.settings != settings:
                self._kept = None  # an older memo must be gone before the free memory is measured
                self._kept = Provers(settings, worker_allowance(settings.memory))
                self._made_at = time.monotonic()
            provers, self._tasks = self._kept, self._tasks + 1
        try:
            yield provers
        finally:
            with self._lock:
                self._tasks -= 1
                if not self._tasks:
                    self._free_when_idle()

    def free(self) -> None:
        """A task that is still running keeps the memo until it ends."""
        with self._lock:
            self._kept = None

    def _free_when_idle(self) -> None:
        seconds = _IDLE_SHARE * (time.monotonic() - self._made_at)
        self._timer = Timer(min(max(seconds, _LEAST_IDLE_SECONDS), _MOST_IDLE_SECONDS), self.free)
        self._timer.daemon = True
        self._timer.start()


_worker_memo = _WorkerMemo()


def free_worker_memo() -> None:
    _worker_memo.free()
