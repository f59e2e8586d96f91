"""`decodificatore`: its moves, a whole contest, its memory, and how well it plays off the tables."""

import sys
from itertools import islice
from random import Random

import numpy as np
import pytest

import fastermind as fm

from . import jobs
from .games import CONTEST_8, SEED, contest_game, contest_games
from .measure import best_of, in_new_process, needs_memory_figures, output_of
from .report import at_most, duration

OWN_GAMES = 2000
STRANGERS_GAMES = 200
BATCH, BATCHES = 10_000, 10


def seconds_of_moves(games):
    return np.array([seconds for game in games for seconds in game])


def test_moves_in_the_table(timed, report, one_core):
    games = contest_games(Random(SEED))
    seconds_of_moves(islice(games, 30))  # loads the three tables
    moves = timed(1, lambda: seconds_of_moves(islice(games, OWN_GAMES))).result
    what = f"a move in the tables ({len(moves):,} moves)"
    report.figure(f"{what}, mean", duration(moves.mean()))
    report.figure(f"{what}, 99th percentile", duration(np.percentile(moves, 99)))


def test_moves_after_a_stranger(timed, report, codes, one_core):
    source = Random(f"stranger {SEED}")
    games = (contest_game(CONTEST_8, source, source.randint(1, 3)) for _ in range(STRANGERS_GAMES))
    moves = timed(1, lambda: seconds_of_moves(games)).result
    guess = codes[len(codes) // 3]
    one_pass = best_of(10, lambda: (codes == guess).sum(1)).seconds
    what = f"a move off the table ({len(moves):,} moves)"
    report.figure(f"{what}, mean", duration(moves.mean()))
    report.cost(f"{what}, 99th percentile", np.percentile(moves, 99), "one NumPy pass", one_pass, 3)
    report.cost(f"{what}, slowest", moves.max(), "one NumPy pass", one_pass)


def test_whole_contest(timed, report):
    rounds = 15
    ours = timed(rounds, lambda: in_new_process(jobs.contest))
    assert ours.result == jobs.CONTEST_GUESSES
    numpy = best_of(rounds, lambda: output_of(sys.executable, "-c", "import numpy"))
    report.cost("a contest in a new process", ours.seconds, "import numpy", numpy.seconds, 2.5)


@needs_memory_figures
def test_peak_memory(timed, report):
    peak = timed(1, lambda: in_new_process(jobs.contest_memory)).result
    report.figure("peak memory of a contest", f"{peak:.0f} MB", at_most(peak, 150, " MB"))


@needs_memory_figures
def test_memory_growth(timed, report):
    first, *_, last = timed(1, lambda: in_new_process(jobs.memory_over_games, BATCH, BATCHES)).result
    report.figure(
        f"memory after {BATCH * BATCHES:,} contest games",
        f"{last:.1f} MB",
        "no growth",
        against=f"after {BATCH:,}: {first:.1f} MB",
        ratio=f"{last - first:+.1f} MB",
    )


@pytest.mark.parametrize(("game", "target"), [("contest-6", 7.04), ("contest-7", 7.88), ("contest-8", 8.63)])
def test_live_search(timed, report, game, target):
    """Effort 0 is what `auto` plays once a history has left the table."""
    seconds, tree = timed(1, lambda: fm.build_tree(fm.Rules.named(game), "lookahead", effort=0))
    what = f"mean guesses by live search, {game} (worst {tree.worst}, built in {duration(seconds)})"
    report.figure(what, f"{tree.mean:.4f}", at_most(tree.mean, target))
