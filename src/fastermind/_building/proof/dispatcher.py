"""How many tasks a proof may run at once, and for how long."""

import time
from collections.abc import Callable

from ..runner import Runner
from ..tasks import Result, Task

# A task may take this share of the time so far. So a short proof spreads over the workers at once, and a long
# proof is not drowned in tasks, yet loses little to a crash.
_SHARE_OF_TIME = 1 / 32
# The limits on a task's time. LEAST_SECONDS is first divided by the number of workers.
LEAST_SECONDS, MOST_SECONDS = 0.5, 30.0


class Dispatcher:
    """Starts and cancels the tasks of one stage, which may occupy a given share of the workers."""

    def __init__(self, runner: Runner, share_of_workers: float) -> None:
        self.runner, self._share_of_workers = runner, share_of_workers
        self.seconds_spent = 0.0  # Only finished tasks count.
        self._running, self._began = 0, time.monotonic()

    @property
    def has_room(self) -> bool:
        width = self.runner.width
        return self._running < self._share_of_workers * width and self.runner.pending < width

    @property
    def task_seconds(self) -> float:
        share = _SHARE_OF_TIME * (time.monotonic() - self._began)
        return min(max(LEAST_SECONDS / self.runner.width, share), MOST_SECONDS)

    def start(self, task: Task, then: Callable[[Result], None]) -> None:
        started = time.monotonic()

        def finished(result: Result) -> None:
            self._running -= 1
            self.seconds_spent += time.monotonic() - started
            then(result)

        self._running += 1
        self.runner.start(None, task, finished)

    def cancel(self, task: Task) -> None:
        self._running -= 1
        self.runner.cancel(task)
