"""The library's functions under per-position scoring, in hard mode and out of it."""

import pickle
from dataclasses import replace
from random import Random

import oracle
import pytest

import fastermind as fm
from fastermind._game.rules import game_of
from fastermind._play.diagnosis import diagnose
from fastermind._play.match import Match

EASY = fm.Rules(3, "abcd", scoring="per-position")
HARD = replace(EASY, hard=True)
CODES = oracle.secrets(EASY)
ROW = ("abc", "GY.")
both_modes = pytest.mark.parametrize("rules", [EASY, HARD], ids=["easy", "hard"])


def test_a_solver_gives_marks_back_in_one_form():
    solver = fm.Solver(EASY, history=[("abc", [2, 1, 0])])
    solver.record("ddd", "-g-")
    assert solver.history == (ROW, ("ddd", ".G."))
    assert list(solver.candidates) == oracle.fitting(EASY, solver.history) == ["adb"]
    assert solver.rank(1)[0].parts == {"GGG": 1}


@pytest.mark.parametrize("seed", range(5))
def test_hard_mode_refuses_what_the_oracle_does_and_changes_nothing(seed):
    dice, solver = Random(seed), fm.Solver(HARD)
    secret = dice.choice(CODES)
    for guess in dice.sample(CODES, 30):
        history, row = solver.history, (guess, oracle.marks(secret, guess))
        if oracle.is_legal_in_hard_mode(history, guess):
            solver.record(*row)
            continue
        for attempt in (
            lambda: solver.record(*row),  # noqa: B023
            lambda: fm.Solver(HARD, history=[*history, row]),  # noqa: B023
            lambda: fm.review(HARD, [*history, row]),  # noqa: B023
        ):
            with pytest.raises(fm.InvalidInput, match=f"^row {len(history) + 1}: in hard mode"):
                attempt()
        with pytest.raises(fm.InvalidInput, match="in hard mode"):
            solver.assess(guess)
        assert solver.history == history
        assert list(solver.candidates) == oracle.fitting(HARD, history)


def test_undo_takes_a_demand_back():
    solver = fm.Solver(HARD, history=[ROW])
    solver.undo()
    solver.record("ddd", "...")


@both_modes
def test_pickles(rules):
    solver = fm.Solver(rules, history=[ROW])
    move, codes = solver.assess("aab"), solver.candidates.filter("ddd", "...")  # a filter takes any guess
    again, move_again, codes_again = pickle.loads(pickle.dumps((solver, move, codes)))
    assert (again.rules, again.history, again.suggest()) == (rules, (ROW,), solver.suggest())
    assert (move_again.expected, codes_again) == (move.expected, codes)


@both_modes
def test_evaluate(rules):
    expected = oracle.histogram(oracle.games(rules, CODES, "first"))
    assert fm.evaluate(rules, lambda _, codes: codes[0]).histogram == expected


@pytest.mark.parametrize("sample", [None, 20])
def test_a_player_must_keep_to_hard_mode(sample):
    def player(history, codes):
        return ["abc", "ddd"][len(history)] if len(history) < 2 else codes[0]

    assert fm.evaluate(EASY, player, sample).worst > 2
    with pytest.raises(fm.InvalidInput, match=r"gave 'ddd' for .*\[\('abc', '[GY.]{3}'\)\]: in hard mode"):
        fm.evaluate(HARD, player, sample)


@both_modes
def test_puzzles(rules):
    for seed in range(20):
        secret, rows = fm.puzzle(rules, seed)
        assert oracle.fitting(rules, rows) == [secret]
        for at, (guess, reply) in enumerate(rows):
            assert reply != "GGG"
            assert len(oracle.fitting(rules, rows[:at] + rows[at + 1 :])) > 1
            assert not rules.hard or oracle.is_legal_in_hard_mode(rows[:at], guess)


def test_a_match_refuses_a_guess_without_using_a_try():
    match = Match(game_of(HARD))
    match.hide("adb")
    match.guess("abc")
    with pytest.raises(fm.InvalidInput, match="in hard mode"):
        match.guess("ddd")
    assert match.rows == [ROW]


@both_modes
def test_the_mends_of_a_slip_are_the_oracle_s(rules):
    dice, checked = Random(0), 0
    while checked < 25:
        rows = [(guess, oracle.marks(dice.choice(CODES[:6]), guess)) for guess in dice.sample(CODES, 3)]
        if oracle.fitting(rules, rows) or any(reply == "GGG" for _, reply in rows):
            continue
        mends, checked = diagnose(game_of(rules), rows).mends, checked + 1
        assert sorted(mends) == oracle.suspects(rules, rows)
        for row, replies in mends.items():
            guess, later = rows[row - 1][0], rows[row:]
            fits = {oracle.marks(code, guess) for code in oracle.fitting(rules, rows[: row - 1] + later)}
            assert replies == [
                reply
                for reply in sorted(fits)
                if not rules.hard
                or all(oracle.is_legal_in_hard_mode([(guess, reply)], one) for one, _ in later)
            ]


def test_one_wrong_mark_is_likelier_than_two():
    weights = diagnose(game_of(EASY), [("abc", "..."), ("ddd", "...")]).weights[1]
    assert weights["G.."] > weights["GG."] > weights["GGG"] > 0


def test_a_neighbour_past_the_limit_is_left_out():
    rules = fm.Rules(6, "0123456", True, True, scoring="per-position")
    assert diagnose(game_of(rules), [("012345", "......")]).neighbours == []
    small = replace(EASY, distinct_secret=True)
    assert [one.flags for one in diagnose(game_of(small), [("abc", "...")]).neighbours] == [
        "--no-distinct-secret"
    ]
