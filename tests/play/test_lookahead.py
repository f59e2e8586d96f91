"""The look-ahead's totals. Nothing independent gives them, so they are pinned: a change may lower one."""

from dataclasses import replace

import pytest
from insides import position_after, root_of

import fastermind as fm
from fastermind._engines.packed.engine import PackedEngine
from fastermind._play.strategies import far_sighted, strategy_for


@pytest.mark.parametrize(
    ("rules", "options", "total", "worst"),
    [
        (fm.Rules.named("4x6"), {}, 5633, 6),
        (fm.Rules.named("4x6"), {"effort": 0}, 5676, 6),
        (fm.Rules.named("4x7"), {"effort": 1}, 11283, 7),
        (fm.Rules.named("5x5"), {"effort": 1, "max_guesses": 6}, 13505, 6),
        (fm.Rules.named("bulls-and-cows"), {"effort": 1, "candidates_only": True}, 26747, 7),
        (fm.Rules(4, "0123456", True, False, True), {"effort": 1}, 4126, 7),
        (fm.Rules.named("contest-5"), {"effort": 1, "history": [("01234", (0, 4))]}, 6650, 7),  # climbs
        (fm.Rules.named("contest-5"), {"effort": 0}, 198092, 10),
    ],
    ids=str,
)
def test_pinned_totals(rules, options, total, worst):
    tree = fm.build_tree(rules, "lookahead", **options)
    assert (tree.total, tree.worst) == (total, worst)


@pytest.mark.slow
def test_a_high_effort_waits_for_a_guess_that_looks_worse_than_it_is():
    """`optimal` gives this total too. An impatient search ends at 6,356, however wide it is."""
    tree = fm.build_tree(fm.Rules.named("5x8"), "lookahead", history=[("11234", (2, 0))], effort=7)
    assert tree.total == 6346


@pytest.mark.slow
def test_a_placed_only_tree_is_no_dearer_for_having_fewer_guesses():
    def work(rules):
        with strategy_for(rules, "auto").lend() as search:
            search.grow(root_of(position_after(rules, [("1111222233", (1, 0))])))
            return search.policy.work

    rules = fm.Rules(10, "123", scoring="placed-only")
    assert work(rules) < 2 * work(replace(rules, blank="_"))


@pytest.fixture
def work_done(monkeypatch):
    """Gives a function that adds up the work of every look-ahead that has been made."""
    searches, lookahead = [], PackedEngine.lookahead
    monkeypatch.setattr(
        PackedEngine, "lookahead", lambda *arguments: searches.append(lookahead(*arguments)) or searches[-1]
    )
    far_sighted._limited_guesses.clear()
    return lambda: sum(search.policy.work for search in searches)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "history"),
    [
        (fm.Rules(7, "0123456789ABC", blank="_", scoring="each-peg"), [("4599599", (0, 4))]),
        (fm.Rules(10, "123", scoring="each-peg"), []),
    ],
    ids=["many codes", "many guesses ranked"],
)
def test_a_suggestion_that_would_take_long_is_that_of_no_effort(work_done, rules, history):
    guess = fm.Solver(rules, "lookahead", history=history).suggest()
    assert 0 < work_done() < 1 << 28
    assert guess == fm.Solver(rules, "lookahead", effort=0, history=history).suggest()


def test_a_suggestion_within_the_budget_is_played_out():
    rules = fm.Rules.named("4x6")
    with strategy_for(rules, "lookahead").lend() as search:
        played_out = search.best(position_after(rules))
    assert fm.Solver(rules, "lookahead").suggest() == played_out
    assert fm.Solver(rules, "lookahead", effort=0).suggest() != played_out
