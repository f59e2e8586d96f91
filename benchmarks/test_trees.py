"""Whole trees: against the C++ solvers, on two workers, as games grow, and with a user's strategy."""

import os

import pytest

import fastermind as fm

from . import jobs
from .measure import best_of, in_new_process, needs_memory_figures
from .report import duration

ONE_STEP = ("minimax", "most-parts", "expected-size", "entropy")
PEERS = {"5x8": ("mikemag", "mmstrat"), "6x6": ("mikemag",)}
OPTIMAL_TOTALS = {"4x7": 11228, "5x5": 13496, "bulls-and-cows": 26274}


def total(game, strategy, workers=1, **options):
    return fm.build_tree(fm.Rules.named(game), strategy, workers=workers, **options).total


def compare(report, what, ours, peer, target):
    what += f" (total {ours.result})"
    if peer:
        report.speedup(what, ours.seconds, f"{peer.peer} (total {peer.total})", peer.seconds, target)
    else:
        report.figure(what, duration(ours.seconds))


@pytest.mark.parametrize("strategy", ONE_STEP)
@pytest.mark.parametrize("game", PEERS)
def test_one_step(timed, report, fastest_peer, game, strategy, backend):
    peer = fastest_peer(PEERS[game], game, strategy)
    opening = peer and peer.opening
    ours = timed(1 if backend == "portable" else 3, lambda: total(game, strategy, opening=opening))
    what = f"{game} {strategy}{f' from {opening}' if opening else ''}, {backend}"
    compare(report, what, ours, peer, 10 if backend == "avx512" else None)


@pytest.mark.parametrize("game", ["4x7", "5x5"])
def test_optimal(timed, report, fastest_peer, game):
    peer = fastest_peer(("mmstrat",), game, "optimal")
    ours = timed(2, lambda: total(game, "optimal"))
    assert ours.result == OPTIMAL_TOTALS[game]
    compare(report, f"{game} optimal", ours, peer, 5)


def test_optimal_bulls_and_cows(timed, report, pytestconfig):
    if not pytestconfig.getoption("long"):
        report.skip("optimal bulls-and-cows", "no --long was given")
        pytest.skip("needs --long")
    ours = timed(1, lambda: total("bulls-and-cows", "optimal"))
    assert ours.result == OPTIMAL_TOTALS["bulls-and-cows"]
    compare(report, "bulls-and-cows optimal", ours, None, None)


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
@pytest.mark.parametrize("game", PEERS)
def test_two_workers(timed, report, game):
    one = best_of(5, lambda: total(game, "entropy"))
    two = timed(5, lambda: total(game, "entropy", workers=2))
    assert two.result == one.result
    report.speedup(f"{game} entropy, two workers", two.seconds, "one worker", one.seconds, 1.7)


@needs_memory_figures
@pytest.mark.parametrize("game", ["4x6", "4x8", "5x6", "5x8", "6x6", "6x7", "6x8"])
def test_growth(timed, report, game):
    seconds, peak, guesses = timed(1, lambda: in_new_process(jobs.tree, game, "expected-size")).result
    what = f"{game} expected-size in a new process (total {guesses})"
    report.figure(what, f"{duration(seconds)}, {peak:.0f} MB")


def test_own_strategy(timed, report):
    def sum_of_squares(parts):
        return (parts * parts).sum(axis=1)

    built_in = best_of(3, lambda: total("5x8", "expected-size"))
    own = timed(2, lambda: total("5x8", sum_of_squares))
    assert own.result == built_in.result
    report.cost("5x8 expected-size as a Python function", own.seconds, "built in", built_in.seconds)
