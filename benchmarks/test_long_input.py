"""Time and memory as a history grows tenfold, up to its limit."""

import time

import pytest

from fastermind import Rules
from fastermind._game.rules import game_of
from fastermind._text.reader import Reader

from . import jobs
from .measure import in_new_process, needs_memory_figures
from .report import duration

SIZES = pytest.mark.parametrize("rows", [100, 1_000, 10_000])
LINES = {
    "sentences": "Guess {number}: {guess} - one is well placed and two are misplaced (9 tries left)",
    "comments": "# note {number}: was {guess} a good guess?",
}


@needs_memory_figures
@SIZES
def test_long_history(timed, report, rows):
    seconds, peak = timed(1, lambda: in_new_process(jobs.long_history, rows)).result
    report.figure(f"a contest-8 list of {rows:,} rows", f"{duration(seconds)}, {peak:.0f} MB")


@needs_memory_figures
@SIZES
def test_long_transcript(timed, report, rows, tmp_path):
    path = str(tmp_path / "rows.txt")
    seconds, peak = timed(1, lambda: in_new_process(jobs.long_transcript, rows, path)).result
    report.figure(f"a hint for a contest-8 file of {rows:,} rows", f"{duration(seconds)}, {peak:.0f} MB")


@pytest.mark.parametrize("kind", LINES)
def test_reading_is_linear(report, kind):
    def seconds(numbers):
        lines = [LINES[kind].format(number=number, guess=f"{number:08}") for number in numbers]
        start = time.process_time()
        Reader(game_of(Rules.named("contest-8"))).transcript(lines)
        return time.process_time() - start

    few, many = seconds(range(1, 1_001)), seconds(range(10_001, 20_001))
    report.cost(f"reading 10,000 lines of {kind}", many, "1,000 lines", few, most=20)  # a square would be 100
