"""The cost of a game grows in proportion to its rows, in every engine. Work is counted, and never timed."""

import itertools
import sys
import tracemalloc
from dataclasses import replace
from random import Random

import games
import oracle
import pytest

import fastermind as fm
from fastermind._engines.wide.position import LONG_HISTORY

pytestmark = pytest.mark.slow
GAMES = {
    "packed": fm.Rules.named("5x8"),
    "counted": fm.Rules.named("5x17"),
    "searched": fm.Rules.named("8x12"),
    "unordered": replace(fm.Rules.named("8x12"), unordered_reply=True),
    "never listed": replace(fm.Rules.named("14x14"), scoring="shared-only"),
}


def long_game(rules, count):
    dice = Random(1)
    secret = games.random_secret(rules, dice)
    rows = (games.random_row(rules, secret, dice) for _ in itertools.count())
    return secret, list(itertools.islice((row for row in rows if row[0] != secret), count))


def calls_in(work):
    calls = itertools.count()
    sys.setprofile(lambda *_: next(calls))
    try:
        work()
    finally:
        sys.setprofile(None)
    return next(calls)


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_recording_a_row_costs_no_more_late_in_a_game(rules):
    secret, rows = long_game(rules, 2000)
    early, late = (calls_in(lambda: games.solver_after(rows[:count], rules)) for count in (500, 2000))  # noqa: B023
    assert late < 6 * early
    solver = games.solver_after(rows, rules)
    assert (secret in solver.candidates, list(solver.history)) == (True, rows)


@pytest.mark.parametrize("name", ["counted", "searched", "unordered"])
def test_a_wrong_row_is_found_in_a_long_history(name):
    rules = GAMES[name]
    secret, rows = long_game(rules, 3 * LONG_HISTORY)
    solver = games.solver_after(rows, rules)
    with pytest.raises(fm.InconsistentHistory) as caught:
        solver.record(secret, (1, 1))
    assert caught.value.suspects == [len(rows) + 1]
    assert solver.suggest() == fm.Solver(rules, history=rows).suggest() == secret


def test_a_long_history_keeps_the_rows_that_rule_out_a_code_or_a_hidden_win():
    rules = fm.Rules(3, games.SYMBOLS + "%", unordered_reply=True)
    idle = ["".join(guess) for guess in itertools.product(rules.symbols[3:8], repeat=3)][:LONG_HISTORY]
    rows = [("ZA0", (3, 0)), *((guess, (0, 0)) for guess in idle)]
    # These rows leave A0Z and 0ZA, and also ZA0 if the first row was the win.
    against_the_win, against_the_others = ("ZZA", (0, 2)), ("Z0Z", (1, 1))
    for more, left in [
        ([against_the_win], ["A0Z", "0ZA"]),
        ([against_the_others], ["ZA0"]),
        ([against_the_win, against_the_others], []),
    ]:
        codes = fm.Candidates(rules)
        for row in [*rows, *more]:
            codes = codes.filter(*row)
        assert list(codes) == oracle.fitting(rules, [*rows, *more]) == left


@pytest.mark.parametrize("name", ["packed", "searched"])
def test_a_review_takes_memory_and_work_in_proportion_to_its_rows(name):
    rules = GAMES[name]
    _, rows = long_game(rules, 4000)
    tracemalloc.start()
    try:
        moves = fm.review(rules, rows)
        assert tracemalloc.get_traced_memory()[1] < 1000 * len(rows)
    finally:
        tracemalloc.stop()
    early, late = (calls_in(lambda: [move.loss for move in moves[at : at + 100]]) for at in (300, 400))  # noqa: B023
    assert moves[3800].loss == 1
    assert calls_in(lambda: [move.loss for move in moves[3800:3900]]) < 2 * max(early, late)


def test_the_moves_of_a_long_review_may_be_read_in_any_order():
    rules = fm.Rules(6, "123456", distinct_secret=True, scoring="shared-only")
    rows = [(guess, (0, 6)) for guess in oracle.secrets(rules)[:400]]
    moves = fm.review(rules, rows)
    for row in Random(0).sample(range(400), 60):
        assert moves[row].expected == (720 - row + 1) / 2
