"""`optimal` with tries wins the most games in time, and then has the least total."""

import math
from random import Random

import games
import oracle
import plain_search
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from insides import engine_for, feasibility_for, position_after, root_of
from lists import SCORINGS, random_list
from tree_tools import ctrl_c_at, saved_bytes, won_within

import fastermind as fm
from fastermind._engines.interface import NO_LIMIT
from fastermind._engines.trees import OUT_OF_REACH

FOUR_BY_SIX = fm.Rules.named("4x6")
EVERY_SCORING = [*SCORINGS, "hard"]


def small_list(seed, scoring, count=12):
    is_hard = scoring == "hard"
    scoring = "per-position" if is_hard else scoring
    return random_list(seed, count, 3, "abcdef", scoring, others=seed % 3, varied=2 + seed % 2, hard=is_hard)


def proved(rules, history, tries, limit=None, **options):
    """(games won in time, total), from the oracle's replay of the tree. None if the limit cannot be met."""
    try:
        tree = fm.build_tree(
            rules, "optimal", max_guesses=limit, workers=1, history=history, tries=tries, **options
        )
    except fm.LimitNotMet:
        return None
    lengths = oracle.histogram(oracle.games_of(tree, oracle.fitting(rules, history)))
    assert max(lengths) <= (limit or math.inf)
    return won_within(tries, lengths), tree.total


def assert_bounds_hold(rules, history, candidates_only):
    """Under every budget, a result is the true count, or else a bound between the budget and that count."""
    position, warm = position_after(rules, history), feasibility_for(rules, candidates_only)
    for tries, limit in (1, None), (1, 3), (2, None), (2, 3), (2, 4), (3, None), (3, 4), (4, None):
        best = oracle.most_wins(rules, history, tries, limit or math.inf, candidates_only)
        truth = OUT_OF_REACH if best is None else len(position) - best[0]
        root = root_of(position, limit or NO_LIMIT, tries)
        for budget in *range(1, len(position) + 1), OUT_OF_REACH:
            for search in warm, feasibility_for(rules, candidates_only):
                assert min(budget, truth) <= search.bound(root, budget) <= truth


@pytest.mark.slow
@settings(max_examples=40)
@given(games.rules(64, 6), games.dice, st.booleans())
def test_no_bound_on_forfeits_passes_brute_force_under_any_rules(rules, dice, candidates_only):
    assert_bounds_hold(rules, games.history_leaving(9, rules, dice), candidates_only)


@pytest.mark.parametrize("scoring", EVERY_SCORING)
@pytest.mark.parametrize("seed", range(2))
def test_no_bound_on_forfeits_passes_brute_force_on_a_list(seed, scoring):
    assert_bounds_hold(small_list(seed, scoring), [], candidates_only=seed == 1)


@pytest.mark.slow
@settings(max_examples=60)
@given(games.rules(64, 6), games.dice)
def test_the_tree_is_the_oracle_s_under_any_rules(rules, dice):
    history = games.history_leaving(10, rules, dice)
    only = dice.random() < 0.3
    opening = dice.choice(oracle.guesses(rules)) if not only and dice.random() < 0.3 else None
    for tries, limit in (1, None), (2, None), (2, 3), (3, None), (3, 4), (4, 3):
        expected = oracle.most_wins(rules, history, tries, limit or math.inf, only, opening)
        assert proved(rules, history, tries, limit, candidates_only=only, opening=opening) == expected


@pytest.mark.parametrize("scoring", EVERY_SCORING)
@pytest.mark.parametrize("seed", range(4))
def test_the_tree_is_the_oracle_s_on_a_list(seed, scoring):
    rules = small_list(seed, scoring, 14)
    for tries, limit in (1, None), (2, None), (2, 4), (3, None), (3, 5), (4, None):
        assert proved(rules, [], tries, limit) == oracle.most_wins(rules, [], tries, limit or math.inf)


@pytest.mark.parametrize("as_list", [False, True])
def test_a_tie_in_the_total_goes_to_the_guess_that_wins_in_time(as_list):
    """Of three codes that no candidate tells apart, a probe wins all in two tries, and none in one."""
    packed, history = fm.Rules.named("4x6"), [("1122", (3, 0)), ("1123", (3, 0))]
    rules = fm.Rules.from_list(oracle.secrets(packed)) if as_list else packed
    history.append(("1111", (2, 0)))
    assert oracle.fitting(packed, history) == ["1124", "1125", "1126"]
    assert [proved(rules, history, tries) for tries in (1, 2)] == [(1, 6), (3, 6)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "history"),
    [
        (fm.Rules.named("4x5"), [("1123", (1, 2))]),
        (fm.Rules.named("4x5"), [("1122", (2, 0))]),
        (fm.Rules.named("3x7"), [("123", (0, 2))]),
        (fm.Rules(4, "012345", True, True, leading_zero=False), [("1023", (1, 2))]),
        (fm.Rules(3, "012345", True, unordered_reply=True, blank="_"), [("012", (0, 2))]),
        (fm.Rules(4, "1234", scoring="each-peg"), [("1123", (1, 2))]),
        (fm.Rules(3, "1234", scoring="placed-only"), [("111", (0, 0))]),
        (random_list(0, 70, 4, "abcd", others=100), []),
        (random_list(1, 90, 4, "abcdef", "per-position", others=100), []),
    ],
    ids=str,
)
@pytest.mark.parametrize("tries", [2, 3])
def test_larger_sets_have_the_figures_of_a_plain_search(rules, history, tries):
    """These sets are large enough for the tally, the screen and each way of scanning."""
    search = plain_search.Search(rules, codes := oracle.fitting(rules, history))
    assert len(codes) > 25
    expected = search.wins(search.everything, tries), search.least_with_most_wins(search.everything, tries)
    assert proved(rules, history, tries) == expected


@pytest.mark.slow
@pytest.mark.parametrize("name", ["4x5", "3x8"])
def test_the_two_engines_agree_on_whole_games(name):
    packed = fm.Rules.named(name)
    listed = fm.Rules.from_list(oracle.secrets(packed))
    for tries, limit in (2, None), (3, None), (4, None), (4, 6):
        assert proved(packed, [], tries, limit) == proved(listed, [], tries, limit)


@pytest.mark.parametrize(
    ("tries", "limit", "won"), [(2, None, 14), (3, None, 132), (4, None, 768), (4, 5, 757), (5, None, 1296)]
)
def test_the_published_figures_of_4x6(tries, limit, won):
    assert proved(FOUR_BY_SIX, [], tries, limit)[0] == won


@pytest.mark.slow
def test_slovesnov_s_figure_for_bulls_and_cows():
    tree = fm.build_tree(fm.Rules.named("bulls-and-cows"), "optimal", max_guesses=7, tries=6, workers=1)
    assert (won_within(6, tree.histogram), tree.worst) == (4990, 7)


def test_tries_that_every_game_can_meet_are_a_limit():
    assert fm.build_tree(FOUR_BY_SIX, "optimal", tries=5).total == 5626
    assert fm.build_tree(FOUR_BY_SIX, "optimal", tries=6).total == 5625


def test_the_shortest_worst_case_comes_before_the_tries():
    tree = fm.build_tree(FOUR_BY_SIX, "optimal", max_guesses="least", tries=4)
    assert (tree.worst, won_within(4, tree.histogram), tree.made["worst_proved"]) == (5, 757, True)


def test_the_feasibility_search_counts_each_guess_as_brute_force_does():
    rules, dice = fm.Rules.named("3x4"), Random(0)
    history = [("112", (1, 0))]
    position, guesses = position_after(rules, history), dice.sample(oracle.guesses(rules), 12)
    guesses = [guess for guess in guesses if len(position.parts(guess)) > 1]
    for tries in 1, 2, 3:
        root, numbers = root_of(position, tries=tries), list(map(engine_for(rules).pack, guesses))
        counts = feasibility_for(rules).bound_each(root, numbers, OUT_OF_REACH)
        expected = [oracle.most_wins(rules, history, tries, opening=guess)[0] for guess in guesses]
        assert [len(position) - forfeits for forfeits in counts] == expected


def test_in_hard_mode_one_set_has_other_forfeits_under_other_demands():
    trap = [first + "ight" for first in "flmnrs"]
    rules = fm.Rules.from_list(trap, ["flmnr", "zight"], "per-position", hard=True)
    search, positions = (
        feasibility_for(rules),
        [position_after(rules, rows) for rows in ([], [("zight", ".GGGG")])],
    )
    assert [search.bound(root_of(position, tries=2), OUT_OF_REACH) for position in positions] == [0, 4]


def test_a_proof_reaches_the_same_figures_from_a_poor_tree():
    poor = fm.build_tree(rules := fm.Rules.named("4x5"), "first")
    assert proved(rules, [], 3, improve=poor) == proved(rules, [], 3)


@pytest.mark.parametrize("share", [0.1, 0.5])
def test_a_stopped_proof_has_a_true_bound_and_resumes(share, tmp_path):
    whole = fm.build_tree(FOUR_BY_SIX, "optimal", tries=4, workers=1)
    build = {"tries": 4, "workers": 1, "checkpoint": tmp_path / "c"}
    with pytest.raises(fm.Interrupted) as stopped:
        fm.build_tree(FOUR_BY_SIX, "optimal", progress=ctrl_c_at(share), **build)
    assert 4000 < stopped.value.lower_bound <= min(whole.total, stopped.value.tree.total)
    with pytest.raises(fm.InvalidInput, match="other settings"):
        fm.build_tree(FOUR_BY_SIX, "optimal", **build | {"tries": 3})
    assert saved_bytes(fm.build_tree(FOUR_BY_SIX, "optimal", **build)) == saved_bytes(whole)
