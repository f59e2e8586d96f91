"""Each strategy against the oracle and against published totals."""

import hashlib
import json
import math
import random
from functools import cache

import games
import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from insides import engine_for

import fastermind as fm
from fastermind._core.simd import backends
from fastermind._play.strategies import strategy_for

CLASSIC = fm.Rules.named("4x6")
EDGES = [(1, 1), (1, 2), (1, 16), (2, 2), (5, 2), (3, 1), (3, 3), (4, 4)]  # positions, symbols
FUNCTIONS = {
    "minimax": lambda sizes: sizes.max(axis=1),
    "most-parts": lambda sizes: -(sizes > 0).sum(axis=1),
    "expected-size": lambda sizes: (sizes**2).sum(axis=1).astype(float),
}

naive_games, naive_choice = cache(oracle.games), cache(oracle.choose)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [rules for edge in EDGES for rules in games.every_switch(*edge)], ids=str)
def test_one_step_trees_at_edge_sizes(backend, rules):
    codes = oracle.secrets(rules)
    for strategy in oracle.ONE_STEP if len(codes) < 100 else ["entropy"]:
        tree, played = fm.build_tree(rules, strategy, workers=1), naive_games(rules, codes, strategy)
        assert oracle.games_of(tree, codes) == played
        assert tree.histogram == oracle.histogram(played)


@pytest.mark.slow
@pytest.mark.parametrize("strategy", oracle.ONE_STEP)
@settings(max_examples=25)
@given(rules=games.rules(260), dice=games.dice, candidates_only=st.booleans(), forced=st.booleans())
def test_one_step_trees_from_any_position(strategy, rules, dice, candidates_only, forced):
    history = games.history_leaving(70, rules, dice)
    opening = games.random_opening(rules, dice) if forced else None
    codes = oracle.fitting(rules, history)
    tree = fm.build_tree(rules, strategy, opening, history=history, candidates_only=candidates_only)
    assert oracle.games_of(tree, codes) == oracle.games(rules, codes, strategy, candidates_only, opening)


@pytest.mark.slow
@settings(max_examples=40)
@given(games.rules(1300), games.dice, st.sampled_from(oracle.ONE_STEP), st.booleans())
def test_a_solver_after_a_stranger_s_rows(backend, rules, dice, strategy, candidates_only):
    history = games.history_leaving(10_000 // games.guess_count(rules), rules, dice)
    solver = games.solver_after(history, rules, strategy, candidates_only=candidates_only)
    assert solver.suggest() == oracle.choose(rules, oracle.fitting(rules, history), strategy, candidates_only)


@pytest.mark.slow
@pytest.mark.parametrize(
    "size", [width + step for width in (8, 16, 64, 128, 192, 256) for step in (-1, 0, 1)]
)
def test_choices_for_sets_around_each_table_width(backend, size):
    """No history leaves just any number of codes, so the engine gets them directly."""
    rules = fm.Rules(3, "1234567", unordered_reply=size % 3 == 0)
    codes = tuple(sorted(random.Random(size).sample(oracle.secrets(rules), size)))
    # These guesses leave no symmetry to use, and their replies are never read.
    lopsided = tuple((guess, fm.Reply(0, 0)) for guess in ("123", "456", "112", "122"))
    position = engine_for(rules).holding(codes, lopsided)
    assert tuple(position) == codes
    for strategy in ("minimax", "entropy"):
        assert strategy_for(rules, strategy).suggest(position) == naive_choice(rules, codes, strategy)


# The 4x6 row is the table in Kooi's "Yet another Mastermind strategy" (2005).
@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "figures"),
    [
        (CLASSIC, [(7471, 9), (5801, 5), (5668, 6), (5696, 6), (5722, 6)]),
        (fm.Rules.named("bulls-and-cows"), [(28024, 9), (27139, 7), (26751, 8), (26551, 7), (26424, 8)]),
        (fm.Rules(4, "0123456", True, False, True), [(4573, 9), (4253, 7), (4181, 7), (4196, 7), (4158, 7)]),
    ],
    ids=["4x6", "bulls-and-cows", "unordered"],
)
def test_known_one_step_totals(backend, rules, figures):
    trees = [fm.build_tree(rules, strategy) for strategy in oracle.ONE_STEP]
    assert [(tree.total, tree.worst) for tree in trees] == figures


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "total", "worst"),
    [("minimax", 183966, 7), ("most-parts", 181834, 8), ("expected-size", 180287, 7), ("entropy", 179863, 8)],
)
def test_known_totals_for_5x8(strategy, total, worst):
    tree = fm.build_tree(fm.Rules.named("5x8"), strategy)
    assert (tree.total, tree.worst) == (total, worst)


def test_minimax_plays_as_knuth_does():
    tree = fm.build_tree(CLASSIC, "minimax")
    assert (tree.guess, tree[1, 1].guess) == ("1122", "1134")


# 4x6 is Koyama and Lai's (1993), 4x7 is Ville's (2013), and the others follow from Goddard's means (2004).
@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "limit", "total"),
    [
        ("2x6", None, 132),
        ("3x6", None, 854),
        ("4x4", None, 905),
        ("5x3", None, 816),
        ("4x6", None, 5625),
        ("4x6", 5, 5626),
        ("4x7", None, 11228),
    ],
)
def test_known_optimal_totals(name, limit, total):
    assert fm.build_tree(fm.Rules.named(name), "optimal", max_guesses=limit).total == total


def test_four_guesses_are_too_few_for_4x6():
    with pytest.raises(fm.LimitNotMet, match="within 4 guesses"):
        fm.build_tree(CLASSIC, "optimal", max_guesses=4)


@pytest.mark.slow
@settings(max_examples=100)
@given(games.rules(130, most_symbols=7), games.dice, st.none() | st.integers(2, 5), st.booleans())
def test_optimal_against_brute_force(rules, dice, limit, candidates_only):
    history = games.history_leaving(12 if rules.scoring.endswith("only") else 18, rules, dice)
    opening = games.random_opening(rules, dice) if dice.random() < 0.2 else None
    codes = oracle.fitting(rules, history)
    least = oracle.least_total(rules, codes, limit or math.inf, candidates_only, opening)
    options = {"history": history, "candidates_only": candidates_only}
    if least == math.inf:
        with pytest.raises(fm.LimitNotMet):
            fm.build_tree(rules, "optimal", opening, limit, **options)
    else:
        played = oracle.games_of(fm.build_tree(rules, "optimal", opening, limit, **options), codes)
        assert sum(map(len, played.values())) == least
        assert limit is None or max(map(len, played.values())) <= limit


@pytest.mark.slow
@settings(max_examples=30)
@given(games.rules(130, most_symbols=7), games.dice)
def test_an_optimal_suggestion_reaches_the_least_total(backend, rules, dice):
    history = games.history_leaving(12, rules, dice)
    codes, guess = oracle.fitting(rules, history), games.solver_after(history, rules, "optimal").suggest()
    assert oracle.least_total(rules, codes, opening=guess) == oracle.least_total(rules, codes)


@pytest.mark.slow
@pytest.mark.parametrize("strategy", ["lookahead", "auto"])
@settings(max_examples=30)
@given(rules=games.rules(700), candidates_only=st.booleans())
def test_searching_trees_find_every_secret_with_legal_guesses(strategy, rules, candidates_only):
    tree = fm.build_tree(rules, strategy, candidates_only=candidates_only)
    played = oracle.games_of(tree, oracle.secrets(rules))
    assert tree.histogram == oracle.histogram(played)
    legal = oracle.secrets(rules) if candidates_only else oracle.guesses(rules)
    assert {guess for game in played.values() for guess in game} <= set(legal)


@pytest.mark.slow
@pytest.mark.parametrize("strategy", [*oracle.ONE_STEP, "auto", FUNCTIONS["minimax"]])
@pytest.mark.parametrize("candidates_only", [False, True])
@pytest.mark.parametrize(
    "rules", [fm.Rules(6, games.SYMBOLS[:13], True, True), fm.Rules.named("6x11")], ids=str
)
def test_games_too_large_to_rank_whole_are_won_with_legal_guesses(rules, strategy, candidates_only):
    dice = random.Random(5)
    secret = games.random_secret(rules, dice)
    history = [games.random_row(rules, secret, dice) for _ in range(2)]
    solver = games.solver_after(history, rules, strategy, candidates_only=candidates_only)
    while (guess := solver.suggest()) != secret:
        before = solver.candidates
        assert guess in before or not candidates_only
        solver.record(guess, oracle.score(secret, guess))
        assert len(solver.candidates) < len(before)


@pytest.mark.slow
@pytest.mark.parametrize("name", FUNCTIONS)
@settings(max_examples=15)
@given(rules=games.rules(400), candidates_only=st.booleans())
def test_a_function_plays_as_the_rule_that_it_spells_out(name, rules, candidates_only):
    named, spelt = (
        fm.build_tree(rules, kind, candidates_only=candidates_only) for kind in (name, FUNCTIONS[name])
    )
    assert oracle.games_of(spelt, oracle.secrets(rules)) == oracle.games_of(named, oracle.secrets(rules))


def test_a_function_sees_part_sizes_with_the_win_first():
    batches = []

    def spoil(sizes):
        batches.append(sizes.copy())
        sizes[:] = 0
        return sizes[:, 0]

    solver = games.solver_after([("1122", (1, 1))], CLASSIC, spoil)
    assert solver.suggest() == next(iter(solver.candidates))
    [sizes] = batches
    assert sizes.shape[1] == 14
    assert set(sizes.sum(axis=1)) == {208}
    assert set(sizes[:, 0]) == {0, 1}


def test_even_the_worst_function_finishes():
    assert (
        sum(fm.build_tree(fm.Rules.named("3x4"), lambda sizes: -sizes.max(axis=1)).histogram.values()) == 64
    )


@pytest.mark.parametrize(
    "function",
    [
        lambda sizes: None,
        lambda sizes: 1,
        lambda sizes: sizes,
        lambda sizes: sizes[1:, 0],
        lambda sizes: sizes[:, 0] * np.nan,
        lambda sizes: sizes[:, 0].astype(str),
        lambda sizes: [[1], [2, 3]],
    ],
)
def test_a_function_must_score_each_row(function):
    with pytest.raises(fm.InvalidInput):
        fm.Solver(CLASSIC, function).suggest()


def test_a_function_s_own_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        fm.build_tree(CLASSIC, lambda sizes: 1 // 0)


def signature(trees, folder):
    """A hash of every stored guess."""
    digest = hashlib.sha256()
    for tree in trees:
        tree.save(folder / "signed.tree")
        digest.update((folder / "signed.tree").read_bytes())
    return digest.hexdigest()


@pytest.mark.slow
def test_one_signature_on_every_back_end_and_worker_count(tmp_path):
    unordered, wide = (
        fm.Rules(4, "0123456", True, False, True),
        fm.Rules(5, games.SYMBOLS[:10], True, False, True),
    )
    history = [(wide.symbols[:5], (0, 4))]
    searches, before = set(), fm.backend()
    try:
        for name, workers in [(name, 1) for name in backends.usable()] + [(before, 2), (before, 5)]:
            backends.use(name)
            trees = [fm.build_tree(unordered, strategy, workers=workers) for strategy in oracle.ONE_STEP]
            played = [sorted(oracle.games_of(tree, oracle.secrets(unordered)).items()) for tree in trees]
            assert hashlib.sha256(json.dumps(played).encode()).hexdigest()[:16] == "c706e3d3ee2146f5"
            trees = [
                fm.build_tree(CLASSIC, "optimal", workers=workers),
                fm.build_tree(CLASSIC, "lookahead", workers=workers),
                fm.build_tree(unordered, "lookahead", max_guesses=7, workers=workers),
                fm.build_tree(wide, "lookahead", history=history, workers=workers),  # climbs
            ]
            searches.add(signature(trees, tmp_path))
    finally:
        backends.use(before)
    assert len(searches) == 1
