"""What is said when no code fits, against a plain search of every code."""

from dataclasses import replace
from itertools import permutations, product

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastermind import Reply, Rules, score
from fastermind._cli import main
from fastermind._game.rules import game_of
from fastermind._play import diagnosis

CODES = ["".join(code) for code in product("123", repeat=3)]


def rows(text):
    return [(guess, Reply(*map(int, reply))) for guess, reply in map(str.split, text.split(","))]


def stated(rules, history):
    """Returns the game, and the rows as a transcript gives them: there, (length, 0) is always the win."""
    game = game_of(rules)
    return game, [(guess, game.read_stated_reply(reply)) for guess, reply in history]


def diagnose(rules, history):
    return diagnosis.diagnose(*stated(rules, history))


def scored(secret, guesses, rescore):
    return [(guess, Reply(*rescore(guess, *score(secret, guess)))) for guess in guesses.split()]


@given(st.lists(st.tuples(st.sampled_from(CODES), st.sampled_from(CODES)), max_size=5))
def test_suspects_and_their_replies_are_exactly_those_that_mend(pairs):
    history = [(guess, score(secret, guess)) for guess, secret in pairs]
    mends = {}
    for code in CODES:
        wrong = [row for row, (guess, reply) in enumerate(history, 1) if score(code, guess) != reply]
        if not wrong:
            assert diagnose(Rules(3, "123"), history) is None
            return
        if len(wrong) == 1:
            mends.setdefault(wrong[0], set()).add(score(code, history[wrong[0] - 1][0]))
    assert diagnose(Rules(3, "123"), history).mends == {row: sorted(mends[row]) for row in mends}


GUESSES = "1122 1344 3526 1462 3632 6543 2211 3366"


@pytest.mark.parametrize(
    ("game", "history", "phrase"),
    [
        ("bulls-and-cows", rows("1234 00, 5678 01"), "may repeat"),
        (
            "4x6",
            scored("3612", GUESSES.replace("3632", ""), lambda _, black, white: (white, black)),
            "swapped",
        ),
        ("4x6", scored("3612", GUESSES, lambda _, *reply: sorted(reply)[::-1]), "either order"),
        ("4x6", scored("3612", "1111 1122 1344 4455 6543", lambda _, b, w: (b, b + w)), "placed symbols too"),
        (
            "4x6",
            scored("3612", GUESSES.replace("3632", ""), lambda g, b, _: (b, sum(s in "3612" for s in g) - b)),
            "each copy",
        ),
    ],
)
def test_a_neighbouring_rule_is_named(game, history, phrase):
    assert any(phrase in neighbour.meaning for neighbour in diagnose(Rules.named(game), history).neighbours)


WRITERS = {
    "placed-first": lambda placed, misplaced: (placed, misplaced),
    "misplaced-first": lambda placed, misplaced: (misplaced, placed),
    "total-first": lambda placed, misplaced: (placed + misplaced, placed),
    "total-last": lambda placed, misplaced: (placed, placed + misplaced),
}


def hint(tmp_path, capsys, lines, *flags):
    """The exit status, and all that is printed."""
    (path := tmp_path / "game.txt").write_text("\n".join(lines))
    status = main(["hint", str(path), "--json", "--game", "4x6", *flags])
    return status, "".join(capsys.readouterr())


@pytest.mark.parametrize(("true", "assumed"), list(permutations(WRITERS, 2)))
def test_the_order_that_fits_is_named_whichever_was_assumed(tmp_path, capsys, true, assumed):
    lines = ["{} {} {}".format(guess, *WRITERS[true](*score("3612", guess))) for guess in GUESSES.split()]
    status, said = hint(tmp_path, capsys, lines, "--reply-order", assumed)
    assert status != 0
    assert f"--reply-order {true}" in said
    assert hint(tmp_path, capsys, lines, "--reply-order", true)[0] == 0


@pytest.mark.parametrize(
    ("true", "assumed"),
    [
        ("each-peg", "standard"),
        ("standard", "each-peg"),
        ("placed-only", "standard"),
        ("shared-only", "standard"),
        ("placed-only", "shared-only"),
        ("shared-only", "placed-only"),
        ("standard", "placed-only"),
    ],
)
def test_the_scoring_that_fits_is_named(tmp_path, capsys, true, assumed):
    rules = replace(Rules.named("4x6"), scoring=true)
    replies = {guess: oracle.scored(rules, "3612", guess) for guess in GUESSES.split()}
    lone = true.endswith("only") and assumed != "standard"
    lines = [f"{guess} {a + b}" if lone else f"{guess} {a} {b}" for guess, (a, b) in replies.items()]
    status, said = hint(tmp_path, capsys, lines, "--scoring", assumed)
    assert status != 0
    assert f"--scoring {true}" in said
    assert hint(tmp_path, capsys, lines, "--scoring", true)[0] == 0


def test_a_lone_number_points_to_the_scorings_that_give_one(tmp_path, capsys):
    assert "--scoring placed-only or --scoring shared-only" in hint(tmp_path, capsys, ["1234 2"])[1]


def test_an_empty_hole_points_to_the_blank(tmp_path, capsys):
    assert "use --blank _" in hint(tmp_path, capsys, ["11_2 1 1"])[1]


def test_a_leading_zero_is_named():
    rules = Rules(2, "012", leading_zero=False)
    found = [neighbour[:2] for neighbour in diagnose(rules, rows("00 10, 10 02")).neighbours]
    assert ("the secret may start with 0", "--leading-zero") in found


def test_no_rule_is_blamed_for_a_plain_contradiction():
    assert diagnose(Rules.named("4x6"), rows("1122 00, 1122 11")).neighbours == []


def test_an_unordered_win_names_the_secret():
    rules = Rules.named("contest-6")
    assert diagnose(rules, rows("123450 06, 012354 24, 012345 60")) is None
    wrong = diagnosis.misscored(*stated(rules, rows("012345 06, 123450 60")), "012345")
    assert wrong == {1: (6, 0), 2: (0, 6)}
    assert diagnose(rules, rows("012354 33, 012345 60")).mends[1] == [(4, 2)]
