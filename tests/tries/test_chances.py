"""An assessment's chance of winning within the tries."""

from random import Random

import games
import oracle
import pytest
from hypothesis import given, settings
from lists import SCORINGS, random_list

import fastermind as fm

FOUR_BY_SIX = fm.Rules.named("4x6")


def assert_chances_are_the_oracle_s(rules, history, guesses):
    games_left = len(oracle.fitting(rules, history))
    for tries in 1, 2, 3, 4:
        solver = fm.Solver(rules, history=history, tries=len(history) + tries)
        best = oracle.most_wins(rules, history, tries)[0] / games_left
        assert solver.assess(solver.suggest()).chance == best
        for guess in guesses:
            move = solver.assess(guess)
            own = oracle.most_wins(rules, history, tries, opening=guess)[0] / games_left
            assert (move.chance, move.best_chance, move.exact) == (own, max(own, best), True)


@pytest.mark.slow
@settings(max_examples=30)
@given(games.rules(64, 6), games.dice)
def test_the_chances_are_the_oracle_s_under_any_rules(rules, dice):
    history = games.history_leaving(8, rules, dice)
    assert_chances_are_the_oracle_s(rules, history, [games.random_guess(rules, dice) for _ in range(2)])


@pytest.mark.parametrize("scoring", [*SCORINGS, "hard"])
def test_the_chances_are_the_oracle_s_on_a_list(scoring):
    is_hard = scoring == "hard"
    rules = random_list(5, 13, 3, "abcde", "per-position" if is_hard else scoring, others=2, hard=is_hard)
    assert_chances_are_the_oracle_s(rules, [], [*oracle.guesses(rules)[::5], "aaa"])


def test_the_opening_of_4x6_is_exact_and_the_other_figures_ignore_the_tries():
    for tries, won in (2, 14), (3, 132), (4, 768), (5, 1296):
        move, plain = (fm.Solver(FOUR_BY_SIX, tries=its).assess("1111") for its in (tries, None))
        assert (move.best_chance, move.exact) == (won / 1296, True)
        assert move.chance < move.best_chance
        assert (move.expected, move.best, move.loss) == (plain.expected, plain.best, plain.loss)
    assert (plain.chance, plain.best_chance) == (None, None)


def test_there_is_no_chance_once_the_tries_are_used_up():
    move = fm.Solver(FOUR_BY_SIX, history=[("1122", (3, 0))] * 3, tries=2).assess("1123")
    assert (move.chance, move.best_chance, move.exact) == (0, 0, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "most"),
    [
        (fm.Rules.named("5x8"), 100),
        (fm.Rules.named("bulls-and-cows"), 100),
        (random_list(0, 2000, 5, "abcdefghijkl", "per-position", others=3000), 50),
    ],
    ids=str,
)
def test_the_chances_are_exact_where_the_manual_promises_it(rules, most):
    dice = Random(0)
    for _ in range(4):
        solver = fm.Solver(rules)
        secret = dice.choice(solver.candidates)
        while len(solver.candidates) > most:
            solver.record(guess := dice.choice(solver.candidates), rules.score(secret, guess))
        for tries in 2, 3, 4:
            limited = fm.Solver(rules, history=solver.history, tries=len(solver.history) + tries)
            assert limited.assess(solver.candidates[0]).exact


def test_a_chance_from_a_play_out_is_an_estimate_and_no_lower_than_the_table_s():
    solver = fm.Solver(fm.Rules.named("5x8"), tries=5)
    move = solver.assess(solver.suggest())
    assert not move.exact
    assert move.chance == move.best_chance
    table = fm.build_tree(solver.rules)
    assert sum(table.histogram[length] for length in range(1, 6)) / 32768 <= move.chance < 0.6


@pytest.mark.slow
@pytest.mark.parametrize(("name", "tries"), [("6x10", 6), ("6x10", 7), ("8x12", 8)])
def test_a_forecast_chance_is_near_the_share_of_games_that_are_won(name, tries):
    solver = fm.Solver(rules := fm.Rules.named(name), tries=tries)
    lengths = fm.evaluate(rules, "auto", sample=60).histogram
    share = sum(games for length, games in lengths.items() if length <= tries) / 60
    move = solver.assess(solver.suggest())
    assert move.chance == pytest.approx(share, abs=0.2)
    assert solver.assess(rules.symbols[0] * rules.length).chance < move.chance


def test_the_forecast_allows_for_how_much_marks_tell():
    """`auto` takes 4.1 guesses on average, and wins five games in six within four."""
    move = fm.Solver(fm.Rules(5, "0123456789", scoring="per-position"), tries=4).assess("01234")
    assert (move.expected, move.chance) == (pytest.approx(4.1, abs=0.35), pytest.approx(0.83, abs=0.15))


def test_more_tries_than_a_search_can_count_are_no_certain_win():
    """Only a win tells these 180 orderings apart, so each try finds one of them."""
    rules = fm.Rules(6, "1234", scoring="shared-only")
    solver = fm.Solver(rules, history=[("112234", (0, 6))], tries=151)
    move = solver.assess(solver.suggest())
    assert move.chance == pytest.approx(150 / 179, abs=0.005)
    assert not move.exact


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "tries"),
    [(random_list(0, 20, 7, "abcdefgh", "placed-only", others=21_000), 3), (fm.Rules(11, "ab"), 5)],
    ids=str,
)
def test_in_a_game_without_trees_the_chance_is_what_the_solver_wins(rules, tries):
    def player(history, _):
        return fm.Solver(rules, history=history, tries=tries).suggest()

    played, solver = fm.evaluate(rules, player, None if rules.words else 80), fm.Solver(rules, tries=tries)
    share = sum(games for length, games in played.histogram.items() if length <= tries) / played.games
    assert solver.assess(solver.suggest()).chance == pytest.approx(share, abs=0.01 if rules.words else 0.12)
