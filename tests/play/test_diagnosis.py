"""What is said when no code fits, against a plain search of every code."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import permutations, product
from random import Random

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastermind import Candidates, Reply, Rules, score
from fastermind._cli import main
from fastermind._game.rules import game_of
from fastermind._play import diagnosis
from fastermind._play.slips import CERTAIN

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


def chance(rules, right, written):
    """The manual's model of a slip, over the replies of the oracle."""
    win, pegs = (rules.length, 0), range(rules.length + 1)
    pairs = {pair for pair in product(pegs, pegs) if sum(pair) <= rules.length} - {(rules.length - 1, 1)}
    replies = {tuple(sorted(pair)) for pair in pairs} | {win} if rules.unordered_reply else pairs

    def weight(reply):
        for a, b in (reply, reply[::-1]) if rules.unordered_reply else (reply,):
            more, also = a - right[0], b - right[1]
            if abs(more) + abs(also) == 1 or (abs(more) == 1 and also == -more) or (b, a) == right:
                return 8
        return 1

    return weight(written) / sum(map(weight, replies - {right})) / (16 if win in (right, written) else 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        Rules(3, "1234"),
        Rules(4, "123456", distinct_secret=True, unordered_reply=True),
        Rules.from_list(oracle.secrets(Rules(4, "abcd"))[::3]),
    ],
    ids=["ordered", "unordered", "list"],
)
def test_the_likeliest_row_is_first(rules):
    game, dice, out_of_order, won = game_of(rules), Random(1), 0, 0
    codes = list(Candidates(rules))
    for _ in range(300):
        secret, guesses = dice.choice(codes), dice.sample(codes, 4)
        guesses[-1] = dice.choice([secret, guesses[-1]])
        secrets = dice.sample([dice.choice(codes), secret, secret, secret], 4)
        history = [
            (guess, game.feedback.score(one, guess)) for one, guess in zip(secrets, guesses, strict=True)
        ]
        written = [oracle.reply(rules, one, guess) for one, guess in zip(secrets, guesses, strict=True)]
        if (0, rules.length) in written or not (problem := diagnosis.diagnose(game, history)):
            continue
        weights = Counter()
        for code in codes:
            given = [oracle.reply(rules, code, guess) for guess in guesses]
            if len(wrong := [at for at in range(4) if given[at] != written[at]]) == 1:
                weights[wrong[0] + 1] += chance(rules, given[wrong[0]], written[wrong[0]])
        order = list(problem.mends)
        assert {row: problem.weight_of(row) / CERTAIN for row in order} == pytest.approx(
            dict(weights), rel=1e-5
        )
        assert order == sorted(weights, key=lambda row: (-round(weights[row], 7), row))
        out_of_order += order != sorted(order)
        won += (rules.length, 0) in written and len(order) > 1
    assert out_of_order
    assert won


@pytest.mark.parametrize(
    ("lines", "suspects", "sentence"),
    [
        (["1122 0 0", "1123 2 0"], [2, 1], "likeliest in row 2, whose reply may have been 1 0."),
        (["1111 1 0", "1111 2 0"], [2, 1], "likeliest in row 2, whose reply may have been 1 0."),
        (["1111 3 0", "2222 3 0"], [1, 2], None),
        (["1111 2 0", "2222 2 0", "3333 1 0"], [1, 2, 3], "likeliest in row 1 or 2."),
        (["1122 1 0", "1344 0 1", "3526 1 2", "1462 0 0"], [4], None),
    ],
)
def test_a_row_is_called_the_likeliest_only_if_it_is(tmp_path, capsys, lines, suspects, sentence):
    report = json.loads(hint(tmp_path, capsys, lines)[1])
    assert report["suspects"] == suspects
    assert list(map(int, re.findall(r"Row (\d) \(", report["error"]))) == suspects
    assert sentence in report["error"] if sentence else "likeliest" not in report["error"]


def test_a_large_game_s_rows_are_ranked_by_estimates():
    problem = diagnose(Rules.named("12x12"), rows("000000000000 10, 000000000000 20"))
    assert list(problem.mends) == [2, 1]
