"""Showing at a terminal that work goes on."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer

from rich.progress import Progress, TimeElapsedColumn

from .printing import console

QUICK_SECONDS = 0.5  # work that is done sooner shows nothing


@contextmanager
def progress_bar(label: str, delay: float = QUICK_SECONDS) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done. Until it is called, the bar pulses beside a clock."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda _: None
        return
    columns = *Progress.get_default_columns(), TimeElapsedColumn()
    bar = Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False)
    task, timer = bar.add_task(label, total=None), Timer(delay, bar.start)
    timer.start()
    try:
        yield lambda share: bar.update(task, total=1, completed=share)
    finally:
        timer.cancel()
        timer.join()
        if bar.live.is_started:
            bar.stop()
