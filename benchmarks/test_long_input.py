"""Time and memory as a history grows tenfold, up to its limit."""

import pytest

from . import jobs
from .measure import in_new_process, needs_memory_figures
from .report import duration


@needs_memory_figures
@pytest.mark.parametrize("rows", [100, 1_000, 10_000])
@pytest.mark.parametrize("reader", ["list", "transcript"])
def test_long_history(timed, report, reader, rows):
    seconds, peak = timed(1, lambda: in_new_process(jobs.long_history, reader, rows)).result
    report.figure(f"a contest-8 {reader} of {rows:,} rows", f"{duration(seconds)}, {peak:.0f} MB")
