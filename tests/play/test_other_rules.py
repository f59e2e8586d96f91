"""No leading zero, blanks and the other scorings, where the oracle's random games are too small to reach."""

import math
import random
from dataclasses import replace

import games
import oracle
import pytest
from insides import position_after

import fastermind as fm
from fastermind._play.strategies import strategy_for

DIGITS = "0123456789"


def play(solver, secret):
    """The guesses of a game."""
    while (guess := solver.suggest()) != secret:
        yield guess
        solver.record(guess, oracle.scored(solver.rules, secret, guess))
    yield guess


@pytest.mark.slow
@pytest.mark.parametrize("scoring", games.SCORINGS)
@pytest.mark.parametrize(
    "rules",
    [
        fm.Rules(4, "12034", leading_zero=False),
        fm.Rules(4, "012345", True, False, True, blank="_"),
        fm.Rules(4, "123450", True, True, leading_zero=False, blank="_"),
    ],
    ids=str,
)
def test_first_guesses_for_sets_on_both_sides_of_the_largest_small_one(backend, rules, scoring):
    rules = replace(rules, scoring=scoring)
    solver = fm.Solver(rules, "expected-size")
    for _ in range(2):
        for ranked in solver.rank(3):
            assert ranked.parts == oracle.sizes(rules, list(solver.candidates), ranked.guess)
        best = solver.rank(1)[0]
        rivals = random.Random(1).sample(oracle.guesses(rules), 25)
        squares = [
            sum(n * n for n in solver.candidates.parts(guess).values()) for guess in [best.guess, *rivals]
        ]
        assert squares[0] == min(squares)
        solver.record(best.guess, max(best.parts, key=best.parts.get))


@pytest.mark.slow
@pytest.mark.parametrize("scoring", games.SCORINGS)
@pytest.mark.parametrize("strategy", ["minimax", "entropy"])
def test_whole_trees_under_every_rule_at_once(strategy, scoring):
    rules = fm.Rules(4, "1203", True, scoring == "shared-only", True, False, "_", scoring)
    codes = oracle.secrets(rules)
    assert oracle.games_of(fm.build_tree(rules, strategy), codes) == oracle.games(rules, codes, strategy)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        fm.Rules(3, "0123", True, True, leading_zero=False, scoring="shared-only"),
        fm.Rules(2, "10234", blank="_", leading_zero=False, scoring="shared-only"),
        fm.Rules(3, "012", unordered_reply=True, scoring="shared-only"),
        fm.Rules(3, "012", leading_zero=False, scoring="placed-only"),
        fm.Rules(3, "012", blank="_", scoring="each-peg"),
        fm.Rules(3, "1023", True, True, leading_zero=False, blank="_"),
    ],
    ids=str,
)
def test_optimal_from_the_first_guess(rules):
    assert fm.build_tree(rules, "optimal").total == oracle.least_total(rules, oracle.secrets(rules))


@pytest.mark.parametrize("length", range(1, 11))
def test_bulls_and_cows_with_no_leading_zero_at_every_length(length):
    rules = fm.Rules(length, DIGITS, True, True, leading_zero=False)
    assert len(fm.Candidates(rules)) == 9 * math.perm(9, length - 1)
    for guess in play(fm.Solver(rules), games.random_secret(rules, random.Random(length))):
        assert guess[0] != "0"
        assert len(set(guess)) == length


@pytest.mark.parametrize("scoring", ["standard", "placed-only", "each-peg"])
@pytest.mark.parametrize("distinct", [False, True])
def test_every_guess_that_a_climb_meets_is_legal(scoring, distinct):
    rules = fm.Rules(7, "1023456789"[: 9 if distinct else 7], True, distinct, False, False, "_", scoring)
    dice = random.Random(3)
    secret = games.random_secret(rules, dice)
    position = position_after(rules)
    while len(position) > 200:
        guess = games.random_guess(rules, dice)
        position = position.after((guess, rules.score(secret, guess)))
    with strategy_for(rules, "auto").lend() as search:
        met = search.ranked(position, 10_000)
    assert any("_" in guess for guess in met)
    for guess in met:
        assert guess[0] != "0"
        assert not distinct or len(set(guess) - {"_"}) == 7 - guess.count("_")


def test_the_table_for_no_leading_zero_serves_only_where_the_zero_is_the_first_symbol():
    rules = fm.Rules(4, DIGITS, True, True, leading_zero=False)
    table = fm.build_tree(rules)
    assert (table.total, table.made["strategy"]) == (23_283, "optimal")
    assert fm.build_tree(replace(rules, symbols="1234567890")).made["strategy"] == "auto"


def test_a_leading_zero_is_recorded_but_opens_no_tree():
    rules = fm.Rules(3, "012", leading_zero=False)
    assert list(fm.Candidates(rules).filter("012", (2, 0))) == ["112", "212"]
    assert fm.build_tree(rules, history=[("012", (2, 0))]).total == 3
    with pytest.raises(fm.InvalidInput, match="starts with 0"):
        fm.build_tree(rules, opening="012")


@pytest.mark.parametrize("strategy", ["auto", "lookahead", "minimax"])
def test_more_orderings_than_a_tree_holds_can_still_be_played(strategy):
    solver = fm.Solver(fm.Rules(5, "123456", True, True, scoring="shared-only"), strategy)
    assert 120 <= len(list(play(solver, "65432"))) <= 125


@pytest.mark.parametrize("name", ["contest-8", "contest-10", "5x8"])
def test_a_tree_of_too_many_orderings_is_refused_at_once(name):
    with pytest.raises(fm.LimitNotMet, match="orderings"):
        fm.build_tree(replace(fm.Rules.named(name), scoring="shared-only"))


@pytest.mark.parametrize("reply", [(3, 0), (0, 3)])
def test_a_full_reply_in_either_order_is_the_win_only_where_nothing_else_gives_it(reply):
    def left(scoring):
        return list(fm.Candidates(fm.Rules(3, "123", True, True, True, scoring=scoring)).filter("123", reply))

    assert left("placed-only") == ["123"]
    assert left("standard") == left("each-peg") == ["231", "312"]
    assert left("shared-only") == ["132", "213", "231", "312", "321"]


@pytest.mark.parametrize(
    "change", [{"leading_zero": False}, {"blank": "_"}, {"scoring": "each-peg"}], ids=str
)
def test_a_checkpoint_belongs_to_its_rules(tmp_path, change):
    rules, path = fm.Rules(3, "012", **change), tmp_path / "a.checkpoint"
    first, resumed = (fm.build_tree(rules, "minimax", checkpoint=path) for _ in range(2))
    assert resumed.to_dict() == first.to_dict()
    with pytest.raises(fm.InvalidInput, match="other settings"):
        fm.build_tree(fm.Rules(3, "012"), "minimax", checkpoint=path)
