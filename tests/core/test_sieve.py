"""The multiset bound and its sieve: pruned choices equal those from rating every guess, ties included."""

import math
import random
from functools import cache

import games
import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from insides import position_after

import fastermind as fm
from fastermind._play.strategies import strategy_for

SIEVED = [
    fm.Rules.named("5x7"),
    fm.Rules.named("7x4"),
    fm.Rules(6, "01234", unordered_reply=True),
    fm.Rules(5, "0123456", distinct_secret=True),
    fm.Rules(5, games.SYMBOLS[:9], distinct_secret=True, distinct_guess=True),
    fm.Rules(5, "0123456", leading_zero=False, scoring="each-peg"),
    fm.Rules(5, "01234567", distinct_secret=True, distinct_guess=True, blank="_", leading_zero=False),
]
ORDERLESS = fm.Rules(5, "123456", blank="_", scoring="shared-only")  # one ordering stands for all
KEYS = {
    "minimax": lambda sizes: sizes.max(axis=1),
    "most-parts": lambda sizes: -(sizes > 0).sum(axis=1),
    "expected-size": lambda sizes: (sizes**2).sum(axis=1),
    "entropy": lambda sizes: (sizes * np.log2(np.maximum(sizes, 1))).sum(axis=1).round(8),
}


@cache
def indices(rules):
    symbols = rules.symbols + (rules.blank or "")
    return np.array([list(map(symbols.index, guess)) for guess in oracle.guesses(rules)], dtype=np.uint8)


def every_guess_in_order(rules, codes, strategy):
    """Best first, from the histograms, which no bound touches."""
    counts = codes.histograms(indices(rules))
    wins = counts[:, rules.length, 0].copy()
    counts[:, rules.length, 0] = 0
    if rules.unordered_reply:
        counts = np.triu(counts) + np.tril(counts, -1).swapaxes(1, 2)
    keys = KEYS[strategy](np.column_stack([wins, counts.reshape(len(wins), -1)]))
    return [oracle.guesses(rules)[index] for index in np.lexsort((-wins, keys))]


def solver_leaving(most_codes, rules, strategy, dice):
    solver, secret = fm.Solver(rules, strategy), games.random_secret(rules, dice)
    while len(solver.candidates) > most_codes and len(solver.history) < 8:
        solver.record(*games.random_row(rules, secret, dice))
    return solver


@pytest.mark.slow
@settings(max_examples=30)
@given(st.sampled_from([*SIEVED, ORDERLESS]), st.sampled_from(list(KEYS)), st.integers(0, 1 << 30))
def test_the_pruned_choice_is_the_unpruned_one(backend, rules, strategy, seed):
    dice = random.Random(seed)
    solver = solver_leaving(math.exp(dice.uniform(3, 8.5)), rules, strategy, dice)
    order = every_guess_in_order(rules, solver.candidates, strategy)
    assert solver.suggest() == order[0]
    # A ranking leaves out mirror images, so each entry is the best whose sizes no entry above it has.
    ranking = [entry.guess for entry in solver.rank(6)]
    assert ranking == sorted(ranking, key=order.index)
    shown = [solver.candidates.parts(guess) for guess in ranking]
    assert all(solver.candidates.parts(guess) in shown for guess in order[: order.index(ranking[-1])][:50])


@pytest.mark.parametrize("rules", SIEVED, ids=str)
def test_the_sieve_runs_and_saves_work(rules):
    """A function as the strategy is shown every guess, so its work is that of having no sieve."""
    position = position_after(rules, solver_leaving(400, rules, "first", random.Random(1)).history)

    def work_of(kind):
        with strategy_for(rules, kind).lend() as search:
            search.best(position)
            return search.policy.work

    assert work_of("expected-size") < work_of(KEYS["expected-size"]) / 2
