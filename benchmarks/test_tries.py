"""Playing for the tries: the games that each strategy wins in time, and how long it takes."""

from pathlib import Path
from random import Random

import pytest

import fastermind as fm

from .games import SEED
from .report import at_least, duration

TERMINALS, WORDS, TERMINAL_TRIES = 100, 14, 4


def won(tree, tries):
    return sum(secrets for guesses, secrets in tree.histogram.items() if guesses <= tries)


@pytest.mark.parametrize(
    ("game", "tries", "limit", "published"),
    [
        ("4x6", 2, None, 14),
        ("4x6", 3, None, 132),
        pytest.param("4x6", 4, None, 768, marks=pytest.mark.headline),
        ("4x6", 4, 5, 757),
        ("bulls-and-cows", 6, 7, 4990),
    ],
)
def test_most_wins(timed, report, game, tries, limit, published):
    rules, what = fm.Rules.named(game), f"{game} within {tries}" + f", no game over {limit}" * bool(limit)
    seconds, tree = timed(1, lambda: fm.build_tree(rules, "optimal", None, limit, 1, tries=tries))
    assert won(tree, tries) == published
    report.figure(f"{what}, optimal", f"{published:,} won, total {tree.total:,}, {duration(seconds)}")
    for strategy, its_tries in ("lookahead", tries), ("auto", tries), ("optimal", None):
        other = fm.build_tree(rules, strategy, None, limit, 1, tries=its_tries)
        report.figure(f"{what}, {strategy if its_tries else 'least total'}", f"{won(other, tries):,} won")


def test_terminals(pytestconfig, timed, report):
    """Random lists of words under `placed-only` scoring, as in the terminals of the game Fallout."""
    if not (folder := pytestconfig.getoption("wordle")):
        pytest.skip("the words are drawn from Wordle's secrets, and no --wordle was given")
    words, dice = Path(folder, "secrets.txt").read_text(encoding="utf-8").split(), Random(SEED)
    games = [fm.Rules.from_list(dice.sample(words, WORDS), scoring="placed-only") for _ in range(TERMINALS)]

    def share(tries):
        trees = (fm.build_tree(rules, workers=1, tries=tries) for rules in games)
        return sum(won(tree, TERMINAL_TRIES) for tree in trees) / (TERMINALS * WORDS)

    seconds, steered = timed(1, lambda: share(TERMINAL_TRIES))
    what = f"{TERMINALS} lists of {WORDS} words, won within {TERMINAL_TRIES}"
    against = f"without tries: {share(None):.1%}"
    report.figure(
        what, f"{steered:.1%}, {duration(seconds)}", at_least(100 * steered, 98.5, "%"), against=against
    )


@pytest.mark.parametrize(("game", "games"), [("6x10", 400), ("8x12", 200), ("12x12", 100), ("16x6", 100)])
def test_forecast_chance(report, game, games):
    """The opening's chance is a forecast in these games. It is held against the games that `auto` wins."""
    rules = fm.Rules.named(game)
    played = fm.evaluate(rules, "auto", games, SEED)
    errors = []
    for tries in range(int(played.mean) - 1, int(played.mean) + 3):
        solver = fm.Solver(rules, tries=tries)
        errors.append(abs(solver.assess(solver.suggest()).chance - won(played, tries) / games))
    report.figure(f"{game}, the largest error of a forecast chance", f"{max(errors):.2f}")
