"""Grading moves: what a loss costs, how far off an estimated one is, and making puzzles."""

from functools import partial
from random import Random

import numpy as np
import pytest

import fastermind as fm
from fastermind._play.assessment import proved

from .games import SEED, random_secret
from .loss_jobs import legal_row, losses, random_games
from .measure import NO_SLOWER, best_of, race
from .report import at_most, duration, sampled

GAMES, ROWS = 1000, 4

pytestmark = pytest.mark.usefixtures("one_core")


def moves_with(fewest, most, game, count):
    """Random guesses, each after random rows that leave so many candidates. None is worked out yet."""
    rules, dice, moves = fm.Rules.named(game), Random(SEED), []
    while len(moves) < count:
        solver, secret = fm.Solver(rules), random_secret(rules, dice)
        while solver.candidates.size > most:
            solver.record(*legal_row(rules, secret, dice))
        if solver.candidates.size >= fewest:
            moves.append(solver.assess(legal_row(rules, secret, dice)[0]))
    return moves


def seconds_for(moves):
    return [best_of(1, lambda move=move: move.loss).seconds for move in moves]


@pytest.mark.headline
def test_the_losses_of_a_game(report, baseline):
    """Each install starts with an empty memo, and the time to fill it is counted."""
    ours, theirs = race(baseline, losses, "4x6", GAMES, ROWS)
    what = f"exact losses of a four-row game of 4x6, over {GAMES:,} games"
    report.speedup(what, ours.seconds, "baseline", theirs.seconds, NO_SLOWER)
    assert theirs.result in (None, ours.result)
    assert min(map(min, ours.result)) == 0


@pytest.mark.parametrize("game", ["4x6", "5x8", "bulls-and-cows"])
def test_an_exact_loss(report, game):
    moves = moves_with(50, 100, game, 100)
    seconds = seconds_for(moves)
    report.figure(f"an exact loss in {game}, 50 to 100 candidates", sampled(seconds, duration))
    assert all(move.exact for move in moves)


@pytest.mark.parametrize("game", ["5x8", "bulls-and-cows", "contest-8", "9x9", "8x12", "20x26"])
def test_any_loss(report, game):
    rules = fm.Rules.named(game)
    games = random_games(rules, 2 if rules.length > 10 else 4, rules.length)
    seconds = seconds_for([move for history in games for move in fm.review(rules, history)])
    what = f"a loss in {game}, exact or not, over random games of {rules.length} rows"
    text = f"{sampled(seconds, duration)}, slowest {duration(max(seconds))}"
    report.figure(what, text, at_most(max(seconds), 1, " s"))


@pytest.mark.parametrize(
    ("game", "fewest", "most", "count"),
    [
        ("bulls-and-cows", 101, 600, 40),
        ("5x8", 101, 250, 40),
        ("4x8", 250, 1600, 40),
        ("4x7", 2401, 2401, 40),
    ],
)
def test_an_estimate_s_error(report, monkeypatch, game, fewest, most, count):
    """The truth is the same search without a budget."""
    monkeypatch.setattr(proved, "MOST_CANDIDATES", 0)
    estimates = [(move.loss, move.expected) for move in moves_with(fewest, most, game, count)]
    monkeypatch.undo()
    monkeypatch.setitem(proved.ALWAYS_PROVED, game, most)
    proved._provers_of.cache_clear()  # noqa: SLF001
    truths = moves_with(fewest, most, game, count)
    errors = np.array(estimates) - [(move.loss, move.expected) for move in truths]
    proved._provers_of.cache_clear()  # noqa: SLF001
    assert all(move.exact for move in truths)
    for name, error in zip(("loss", "expected"), np.abs(errors).T, strict=True):
        what = f"error of an estimated {name}, {game}, {fewest} to {most} candidates"
        report.figure(what, f"{sampled(error)}, largest {max(error):.3f}")


@pytest.mark.parametrize(("game", "most"), [("classic", 0.01), ("contest-8", 0.5), ("8x12", None)])
def test_a_puzzle(report, game, most):
    rules = fm.Rules.named(game)
    made = [best_of(1, partial(fm.puzzle, rules, seed)) for seed in range(20)]
    seconds, rows = [one.seconds for one in made], [len(one.result[1]) for one in made]
    text = f"{sampled(seconds, duration)}, with {min(rows)} to {max(rows)} clues"
    report.figure(f"a puzzle in {game}", text, at_most(max(seconds), most, " s"))
    assert min(rows) > 1
