"""The engine's exact searches (provers) that run a proof's tasks, and when their memo is made and freed.

The memo is a table of results for positions, which the provers in one process share.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Timer
from typing import Any, NamedTuple

from ..._base.pool import Pool
from ..._engines import goals
from ..._engines.goals import Goal
from ..._engines.interface import SearchOptions
from ..._engines.state import engine_of
from ..._engines.trees import Prover
from ..._game.rules import Rules, game_of
from ..runner import Runner
from ..spec import BuildSpec
from ..workers import Allowance, core_count, tell_every_worker, worker_allowance

_THREAD_BYTES = 128 << 20  # one thread's own buffers need no more than this
_LEAST_MEMO_BYTES = 1 << 20
# A worker frees its memo after being idle for this share of the memo's age, kept between these two times.
_IDLE_SHARE, _LEAST_IDLE_SECONDS, _MOST_IDLE_SECONDS = 1 / 8, 1.0, 120.0


class _ProverRecipe(NamedTuple):
    goal: Goal
    rules: Rules
    candidates_only: bool
    memory: int  # the bytes that the build allows each process


class Provers:
    """Provers with one goal that share a memo. Each serves one thread at a time."""

    def __init__(self, recipe: _ProverRecipe, allowance: Allowance) -> None:
        """The threads take at most half of the allowance.

        The memo gets two thirds of the rest, which leaves room for its old table while it doubles.
        """
        thread_bytes = min(_THREAD_BYTES, allowance.memory // 2 // allowance.threads)
        spare = allowance.memory - allowance.threads * thread_bytes
        self.memo_bytes = max(spare * 2 // 3, _LEAST_MEMO_BYTES)
        options = SearchOptions(recipe.candidates_only, self.memo_bytes)
        self._make = goals.provers(engine_of(game_of(recipe.rules)).trees, recipe.goal, options, thread_bytes)
        self.recipe, self._pool = recipe, Pool[Prover]()

    def __reduce__(self) -> tuple[Any, ...]:
        return _RemoteProvers, (self.recipe,)

    @contextmanager
    def lend(self) -> Iterator[Prover]:
        with self._pool.lend(self._make) as prover:
            prover.watch(None)  # the last borrower may have left its own stop flag
            yield prover


@contextmanager
def provers_for(runner: Runner, spec: BuildSpec, goal: Goal) -> Iterator[Provers]:
    """Gives the provers of one proof. At its end, workers in other processes are told to free theirs."""
    recipe = _ProverRecipe(goal, spec.game.rules, spec.strategy.candidates_only, spec.memory)
    threads = min(runner.width, core_count()) if runner.shares_memory else 1
    try:
        yield Provers(recipe, Allowance(spec.memory, threads))
    finally:
        tell_every_worker(runner.executor, free_worker_memo)


class _RemoteProvers(NamedTuple):
    """What a task holds in place of its `Provers`, once it has been sent to another process."""

    recipe: _ProverRecipe

    @contextmanager
    def lend(self) -> Iterator[Prover]:
        with _worker_memo.provers(self.recipe) as provers, provers.lend() as prover:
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
    def provers(self, recipe: _ProverRecipe) -> Iterator[Provers]:
        with self._lock:
            if self._timer is not None:
                self._timer.cancel()
            if self._kept is None or self._kept.recipe != recipe:
                self._kept = None  # an older memo must be gone before the free memory is measured
                self._kept = Provers(recipe, worker_allowance(recipe.memory))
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
        """Lets go of the provers and their memo. A task that is still running keeps them until it ends."""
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
