"""One game, a row at a time."""

import copy
import math
import pickle

import games
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fastermind as fm

CLASSIC = fm.Rules.named("classic")
ROWS = [("RRGG", (1, 1)), ("RRBC", (0, 1))]
SCORES = {
    "minimax": max,
    "most-parts": len,
    "expected-size": lambda sizes: sum(size * size / sum(sizes) for size in sizes),
    "entropy": lambda sizes: -sum(size / sum(sizes) * math.log2(size / sum(sizes)) for size in sizes),
}


def state(solver):
    return solver.history, list(solver.candidates), solver.suggest()


def test_record_and_undo():
    solver = fm.Solver(CLASSIC)
    states = []
    for row in [(solver.suggest(), (1, 1)), *ROWS]:
        states.append(state(solver))
        solver.record(*row)
    assert list(solver.candidates) == oracle.fitting(CLASSIC, solver.history)
    while states:
        solver.undo()
        assert state(solver) == states.pop()
    with pytest.raises(fm.InvalidInput, match="no row"):
        solver.undo()


@pytest.mark.parametrize(
    ("row", "error", "message"),
    [
        (("RGB", (0, 0)), fm.InvalidInput, "row 3: .* 3 symbols, not 4"),
        (("RGBX", (0, 0)), fm.InvalidInput, "row 3: 'X'"),
        (("RGBC", (3, 1)), fm.InvalidInput, "row 3: no code gives"),
        (("RRGG", (2, 0)), fm.InconsistentHistory, "row 1 or 3"),
    ],
)
def test_a_refused_row_changes_nothing(row, error, message):
    solver = games.solver_after(ROWS, CLASSIC)
    before = state(solver)
    with pytest.raises(error, match=message):
        solver.record(*row)
    assert state(solver) == before


def test_a_repeat_is_refused_where_guesses_are_distinct():
    with pytest.raises(fm.InvalidInput, match="repeats"):
        fm.Solver(fm.Rules.named("bulls-and-cows")).record("0012", (0, 0))


@pytest.mark.slow
@settings(max_examples=60)
@given(games.rules(300), games.dice)
def test_suspects_are_the_rows_whose_removal_mends_the_history(rules, dice):
    solver = games.solver_after(games.history_leaving(3, rules, dice), rules, "first")
    row = games.random_row(rules, games.random_secret(rules, dice), dice)
    history = [*solver.history, row]
    if codes := oracle.fitting(rules, history):
        solver.record(*row)
        assert list(solver.candidates) == codes
    else:
        with pytest.raises(fm.InconsistentHistory) as caught:
            solver.record(*row)
        assert pickle.loads(pickle.dumps(caught.value)).suspects == oracle.suspects(rules, history)


def test_after_a_win_the_secret_is_all_that_is_left():
    solver = fm.Solver(CLASSIC)
    guess = solver.suggest()
    solver.record(guess, (4, 0))
    assert state(solver) == (((guess, (4, 0)),), [guess], guess)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda solver: pickle.loads(pickle.dumps(solver))]
)
def test_a_copy_plays_on_by_itself(clone):
    solver = games.solver_after(ROWS, CLASSIC, "entropy")
    before, twin = state(solver), clone(solver)
    assert state(twin) == before
    twin.undo()
    assert state(solver) == before


@pytest.mark.slow
@settings(max_examples=60)
@given(games.rules(400), games.dice, st.sampled_from(list(SCORES)), st.booleans())
def test_a_ranking_is_true_best_first_and_leaves_out_no_kind_of_guess(rules, dice, strategy, candidates_only):
    history = games.history_leaving(40, rules, dice)
    codes = oracle.fitting(rules, history)
    solver = games.solver_after(history, rules, strategy, candidates_only=candidates_only)
    ranking = solver.rank(10_000)
    assert ranking[0].guess == solver.suggest()
    assert solver.rank(3) == ranking[:3]
    for guess, score, could_win, parts in ranking:
        assert (could_win, parts) == (guess in codes, oracle.sizes(rules, codes, guess))
        assert score == pytest.approx(SCORES[strategy](parts.values()))
    measure = oracle.MEASURES[strategy]
    keys = [(measure(entry.parts.values()), not entry.could_win) for entry in ranking]
    assert keys == sorted(keys)
    legal = codes if candidates_only else oracle.guesses(rules)
    assert set(keys) == {
        (measure(oracle.sizes(rules, codes, one).values()), one not in codes) for one in legal
    }


def test_openings_are_ranked_once_for_each_pattern():
    ranking = fm.Solver(CLASSIC, "minimax").rank()
    assert [entry[:2] for entry in ranking] == [
        ("RRGG", 256),
        ("RRGB", 276),
        ("RGBC", 312),
        ("RRRG", 317),
        ("RRRR", 625),
    ]


def test_a_function_s_ranking_has_its_own_scores():
    ranking = games.solver_after(ROWS, CLASSIC, lambda sizes: sizes.max(axis=1) / 2).rank(5)
    assert [entry.score for entry in ranking] == sorted(max(entry.parts.values()) / 2 for entry in ranking)
    assert len(ranking) == 5


@pytest.mark.parametrize("strategy", ["first", "lookahead", "optimal", "auto"])
def test_other_rankings_forecast_the_guesses_to_come(strategy):
    solver = games.solver_after(ROWS, CLASSIC, strategy)
    ranking = solver.rank(4)
    assert ranking[0].guess == solver.suggest()
    assert len({entry.guess for entry in ranking}) == 4
    assert all(2 < entry.score < 4 for entry in ranking)
    solver.record(ranking[0].guess, oracle.score(next(iter(solver.candidates)), ranking[0].guess))
    solver.record(next(iter(solver.candidates)), (4, 0))
    assert solver.rank(1)[0].score == 1
