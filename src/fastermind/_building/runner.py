"""Running a build's tasks on an executor."""

import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event
from typing import NamedTuple

from .checkpoint import Checkpoint
from .tasks import Result, Stage, Task
from .workers import worker_count

_POLL_SECONDS = 0.2  # on Windows, Ctrl-C cannot break a wait
_RECOUNT_SECONDS = 1.0  # a cluster's workers come and go


class _Started(NamedTuple):
    stage: Stage | None
    then: Callable[[Result], None]
    future: Future[Result]
    stop: Event | None


class Runner:
    """Keeps each task's result in the checkpoint, and hands it to a callback on the calling thread."""

    def __init__(self, executor: Executor, workers: int | None, checkpoint: Checkpoint) -> None:
        """With no number of `workers`, it asks the executor how many there are."""
        self.executor, self.workers, self.checkpoint = executor, workers, checkpoint
        self.shares_memory = isinstance(executor, ThreadPoolExecutor)
        self.width = workers or worker_count(executor)  # how many tasks may run at once
        self._counted_at = time.monotonic()
        self._started: dict[Task, _Started] = {}
        self._finished: SimpleQueue[Task] = SimpleQueue()

    @property
    def pending(self) -> int:
        """The tasks whose callbacks are still to come."""
        return len(self._started)

    def start(self, stage: Stage | None, task: Task, then: Callable[[Result], None]) -> None:
        """Starts a task. A later `wait` passes its result to `then`.

        If the checkpoint already has the task's result under `stage`, the task is not run. If `stage` is
        None, the checkpoint is neither read nor written.
        """
        kept = None if stage is None else self.checkpoint.get(stage, task.branch)
        stop = Event() if self.shares_memory else None
        if kept is not None and task.is_answered_by(kept):
            future: Future[Result] = Future()
            future.set_result(kept)
        else:
            future = self._submit(task, stop)
        self._started[task] = _Started(stage, then, future, stop)
        future.add_done_callback(lambda _: self._finished.put(task))

    def wait(self) -> None:
        """Waits until one pending task has finished, and runs its callback."""
        assert self._started
        while (started := self._started.pop(task := self._next_finished(), None)) is None:
            pass  # it was cancelled
        result = started.future.result()
        if started.stage is not None:
            self.checkpoint.put(started.stage, task.branch, result)
        started.then(result)
        if self.workers is None and time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
            self.width, self._counted_at = worker_count(self.executor), time.monotonic()

    def finish(self) -> None:
        """Waits for every task, and for those that the callbacks start."""
        while self._started:
            self.wait()

    def cancel(self, task: Task) -> None:
        """Drops a task and its callback. A thread stops at once, but a process finishes what it has begun."""
        if started := self._started.pop(task, None):
            started.future.cancel()
            if started.stop is not None:
                started.stop.set()

    def close(self) -> None:
        # Cancel the newest task first. Otherwise a worker that is freed would begin the next task in the
        # queue.
        for task in reversed(list(self._started)):
            self.cancel(task)
        with suppress(OSError):  # a full disk must not cost the tree that is in hand
            self.checkpoint.save()

    def _next_finished(self) -> Task:
        while True:
            self.checkpoint.save_if_due()
            try:
                return self._finished.get(timeout=_POLL_SECONDS)
            except Empty:
                pass

    def _submit(self, task: Task, stop: Event | None) -> Future[Result]:
        try:
            return self.executor.submit(task.run, stop)
        except RuntimeError as error:
            # Only this message shows that a thread could not be made.
            if "can't start new thread" in str(error):
                raise MemoryError("there is no room for another worker thread") from None
            raise
