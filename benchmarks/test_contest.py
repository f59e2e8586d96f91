"""`decodificatore`: a whole contest, its memory, and how well it plays off the tables."""

import json
import sys
from functools import partial
from pathlib import Path

import pytest

import fastermind as fm

from . import jobs
from .measure import best_of, in_new_process, needs_memory_figures, output_of
from .report import at_most, duration, sampled, target

BATCH, BATCHES = 10_000, 10


@pytest.mark.headline
def test_codes_cracked(report):
    command = sys.executable, "-m", "fastermind", "grade", "--runs", "10", "--seed", "1", "--json"
    [marks] = json.loads(output_of(*command))
    report.figure("codes cracked in a contest", sampled([run["codes"] for run in marks["runs"]]))


def test_one_file_entry(timed, report, tmp_path, one_core):
    command, entry = (sys.executable, "-m", "fastermind"), tmp_path / "program01.py"
    output_of(*command, "entry", "-o", entry)
    printed = timed(1, lambda: output_of(*command, "grade", entry, "--runs", "3", "--seed", "1", "--json"))
    [marks] = json.loads(printed.result)
    assert [run["guesses"] for run in marks["runs"]] == [jobs.CONTEST_GUESSES] * 3
    seconds, size = max(run["seconds"] for run in marks["runs"]), entry.stat().st_size / 1e6
    report.figure("the one-file entry's contest, slowest of 3", duration(seconds), at_most(seconds, 3, " s"))
    report.figure("the one-file entry's size", f"{size:.2f} MB", at_most(size, 1.5, " MB"))


@pytest.mark.headline
def test_whole_contest(report, one_core):
    """The two programs take turns, so that a slow spell of the machine falls on both."""
    programs = [Path(__file__).with_name("one_contest.py")], ["-c", "import numpy"]
    rounds = [
        [best_of(1, partial(output_of, sys.executable, *one)).seconds for one in programs] for _ in range(20)
    ]
    ours, numpy = map(min, zip(*rounds, strict=True))
    report.cost("a contest in a new process", ours, "import numpy", numpy, 0.6)


@pytest.mark.headline
@needs_memory_figures
def test_peak_memory(timed, report):
    peak = timed(1, lambda: in_new_process(jobs.contest_memory, names="decodificatore")).result
    report.figure("peak memory of a contest", f"{peak:.0f} MB", at_most(peak, 150, " MB"))


@needs_memory_figures
def test_memory_growth(timed, report):
    first, *_, last = timed(1, lambda: in_new_process(jobs.memory_over_games, BATCH, BATCHES)).result
    report.figure(
        f"memory after {BATCH * BATCHES:,} contest games",
        f"{last:.1f} MB",
        target("grows < 1 MB", last - first < 1),
        against=f"after {BATCH:,}: {first:.1f} MB",
        ratio=f"{last - first:+.1f} MB",
    )


@pytest.mark.parametrize(("game", "most"), [("contest-6", 7.04), ("contest-7", 7.88), ("contest-8", 8.63)])
def test_live_search(timed, report, game, most):
    """Effort 0 is what `auto` plays once a history has left the table."""
    seconds, tree = timed(1, lambda: fm.build_tree(fm.Rules.named(game), "lookahead", effort=0))
    what = f"mean guesses by live search, {game} (worst {tree.worst}, built in {duration(seconds)})"
    report.figure(what, f"{tree.mean:.4f}", at_most(tree.mean, most))
