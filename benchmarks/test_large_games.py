"""Games too large to pack: guesses and time, beside a constraint solver, on hard rows, and on lists."""

import time
from collections import Counter
from random import Random

import numpy as np
import pytest

import fastermind as fm

from . import jobs
from .games import SEED, random_row, random_secret
from .measure import best_of, in_new_process
from .report import at_most, duration, sampled, standard_error, target, times

PLAYED = {
    "8x12": 3000,
    "10x10": 6000,
    "12x12": 1500,
    "16x6": 1500,
    "8x26": 1500,
    "20x10": 100,
    "20x26": 40,
    "32x36": 6,
}
MOST_GUESSES = {"10x10": 9.05}  # on average; any other game is to be no worse than in the baseline
MOST_PASSES = {"8x12": 0.3, "10x10": 0.3}  # for a move; any other game may take 5
RACED = 500
# Project Euler's problem 185, Number Mind: guesses, by how many of their digits are placed.
NUMBER_MIND = {
    0: "2321386104303845",
    1: "3847439647293047 3174248439465858 8157356344118483 6375711915077050 "
    "6913859173121360 4895722652190306",
    2: "5616185650518293 4513559094146117 2615250744386899 6442889055042768 "
    "2326509471271448 5251583379644322 2659862637316867",
    3: "5855462940810587 9742855507068353 4296849643607543 7890971548908067 "
    "8690095851526254 1748270476758276 3041631117224635 1841236454324589",
}

pytestmark = pytest.mark.usefixtures("one_core")


def secrets_of(rules, count):
    source = Random(SEED)
    return [random_secret(rules, source) for _ in range(count)]


def lengths_of(games):
    return list(map(len, games))


@pytest.mark.parametrize("game", PLAYED)
def test_guesses_and_moves(report, baseline, numpy_pass, game):
    """Two means count as equal if they differ by under twice the standard error of their difference."""
    job = jobs.solver_games, game, "auto", PLAYED[game]
    games, most, against = in_new_process(*job), MOST_GUESSES.get(game), ""
    lengths, moves = lengths_of(games), [move for moves in games for move in moves]
    if baseline:
        theirs = in_new_process(*job, python=baseline)
        noise = 2 * standard_error(np.subtract(lengths, lengths_of(theirs)))
        most = most or round(np.mean(lengths_of(theirs)) + noise, 2)
        against = f"baseline: {sampled(lengths_of(theirs))}"
        report.speedup(f"a game of {game}", list(map(sum, games)), "baseline", list(map(sum, theirs)))
    what = f"guesses in {game}, worst {max(lengths)}"
    report.figure(what, sampled(lengths), at_most(np.mean(lengths), most), against=against)
    report.cost(f"a move of {game}", moves, "one NumPy pass", numpy_pass, MOST_PASSES.get(game, 5))


@pytest.mark.parametrize("game", ["10x6", "16x6"])
def test_beside_a_constraint_solver(report, game):
    """At effort 0, the target is to be faster and to need fewer guesses."""
    try:
        from .constraint_solver import play
    except ImportError:
        report.skip("CP-SAT", "ortools is not installed")
        pytest.skip("needs ortools")
    rules = fm.Rules.named(game)
    # The first game warms each solver up, and is left out.
    _, *theirs = [
        best_of(1, lambda one=one: len(list(play(rules, one)))) for one in secrets_of(rules, 1 + RACED)
    ]
    their_seconds, their_lengths = map(list, zip(*theirs, strict=True))
    against = f"CP-SAT: {duration(np.mean(their_seconds))}, {sampled(their_lengths)} guesses"
    for effort in (0, 1, 2):
        ours = jobs.solver_games(game, "auto", RACED, effort)
        seconds, lengths = np.mean(list(map(sum, ours))), lengths_of(ours)
        speed_up, has_fewer = np.mean(their_seconds) / seconds, sum(lengths) < sum(their_lengths)
        goal = target("fewer", has_fewer) if effort else target("faster, fewer", has_fewer and speed_up > 1)
        value = f"{duration(seconds)}, {sampled(lengths)} guesses"
        report.figure(
            f"a game of {game}, effort {effort}", value, goal, against=against, ratio=times(speed_up)
        )


def seconds_to_fit(rules, rows):
    """To do what `hint` does, and show a code that fits."""
    start = time.perf_counter()
    solver = fm.Solver(rules, history=rows)
    solver.suggest()
    assert solver.candidates.size
    (code,) = solver.candidates.sample(1)
    assert all(rules.score(code, guess) == reply for guess, reply in rows)
    return time.perf_counter() - start


@pytest.mark.headline
def test_number_mind(report):
    rows = [(guess, (placed, 0)) for placed, guesses in NUMBER_MIND.items() for guess in guesses.split()]
    seconds = seconds_to_fit(fm.Rules(16, "0123456789", scoring="placed-only"), rows)
    report.figure("Project Euler 185", duration(seconds), at_most(seconds, 5, " s"))


@pytest.mark.parametrize("game", ["12x12", "13x20", "14x14", "14x26"])
def test_random_rows(report, game):
    rules, source = fm.Rules.named(game), Random(f"rows {SEED}")
    slowest = max(
        seconds_to_fit(rules, [random_row(rules, secret, source) for _ in range(count)])
        for count, secret in enumerate(secrets_of(rules, 13), 14)
    )
    report.figure(f"14 to 26 random rows of {game}, slowest", duration(slowest), at_most(slowest, 5, " s"))


def shares(codes):
    return {
        cell: count / len(codes)
        for cell, count in Counter(c for code in codes for c in enumerate(code)).items()
    }


@pytest.mark.parametrize("game", ["8x12", "10x10", "12x12"])
def test_estimates_beside_rejection_sampling(report, game):
    """Rows are added for as long as enough of four million random codes fit them all."""
    rules, source, factors, errors = fm.Rules.named(game), Random(f"rows {SEED}"), [], []
    symbols, drawn = len(rules.symbols), 4_000_000
    everything = np.random.default_rng(SEED).integers(symbols, size=(drawn, rules.length), dtype=np.uint8)
    for secret in secrets_of(rules, 5):
        codes, kept = fm.Candidates(rules), everything
        while True:
            guess, reply = random_row(rules, secret, source)
            kept = kept[(rules.replies(kept, rules.encode([guess]))[:, 0] == reply).all(1)]
            if len(kept) < 2000:
                break
            codes = codes.filter(guess, reply)
            ratio = codes.size / (len(kept) / drawn * symbols**rules.length)
            truth, found = shares(rules.decode(kept[:20_000])), shares(codes.sample(1000))
            factors.append(max(ratio, 1 / ratio))
            errors.append(max(abs(share - found.get(cell, 0)) for cell, share in truth.items()))
    what = f"worst of {len(factors)} positions of {game}"
    report.figure(f"the factor by which size is off, {what}", f"{max(factors):.2f}", at_most(max(factors), 2))
    report.figure(f"a share in a sample is off by, {what}", f"{max(errors):.3f}", at_most(max(errors), 0.08))


@pytest.mark.parametrize(("words", "sample"), [(10_000, None), (100_000, 20)])
def test_a_list(report, words, sample):
    """Of made-up words of six letters, some of them far commoner than others."""
    source, letters, made = Random(SEED), "abcdefghijklmnopqrstuvwxyz", set()
    while len(made) < words:
        made.add("".join(source.choices(letters, [1 / (rank + 3) for rank in range(26)], k=6)))
    rules = fm.Rules.from_list(sorted(made))
    for strategy in ("auto", "entropy"):
        seconds = best_of(1, fm.Solver(rules, strategy).suggest).seconds
        report.figure(f"the opening of {strategy} on {words:,} words", duration(seconds))

    def player(history, _):
        return fm.Solver(rules, history=history).suggest()

    seconds, result = best_of(1, lambda: fm.evaluate(rules, player, sample))
    what = f"{result.games:,} games of auto on {words:,} words, mean {result.mean:.3f}"
    report.figure(what, duration(seconds))
