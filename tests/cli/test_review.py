"""fastermind hint --review"""

import re

import oracle
import pytest
from terminal import piped
from test_hint import KNUTH, first, hint

import fastermind as fm

SMALL = fm.Rules.named("4x6")
CLOSING = r"~?([\d.]+) guess.*: par ~?([\d.]+), ~?([\d.]+) lost by play, ~?([\d.]+) (lost|saved) by luck\."


def reviewed(text, game="4x6"):
    status, output = piped(["hint", "--game", game, "--review"], text)
    assert status == 0
    return output.splitlines()


def transcript(rules, strategy, secret):
    solver, guess = fm.Solver(rules, strategy), None
    while guess != secret:
        guess = solver.suggest()
        solver.record(guess, rules.score(secret, guess))
    return "".join(f"{guess} {placed} {misplaced}\n" for guess, (placed, misplaced) in solver.history)


def test_the_json_has_the_assessment():
    report = hint(KNUTH, "--game", "4x6", "--review")[1]
    for row, move in zip(report["review"], fm.review(SMALL, report["rows"]), strict=True):
        assert (row["loss"], row["exact"], row["best_play"]) == (move.loss, True, move.best)
    assert [row["contradicts"] for row in report["review"]] == [[], [], [], [1, 2, 3], []]
    guesses, par, play, luck, exact = report["summary"].values()
    assert (guesses, par, exact) == (5, pytest.approx(5625 / 1296), True)
    assert (play, par + play + luck) == pytest.approx((sum(row["loss"] for row in report["review"]), 5))


def test_the_json_has_each_row_and_the_codes_that_it_left():
    status, report = hint(KNUTH, "--game", "4x6", "--review")
    assert (status, report["solved"], report["guess"]) == (0, True, "3632")
    assert [row["candidates"] for row in report["review"]] == [256, 44, 7, 1, 1]
    assert [row["could_win"] for row in report["review"]] == [True, True, True, False, True]
    opening = report["review"][0]
    assert (opening.pop("guess"), opening.pop("reply")) == ("1122", [1, 0])
    assert set(opening) == {"loss", "exact", "best_play", "contradicts", "could_win", "candidates"}


def test_the_table_leads_with_the_loss_and_names_contradicted_rows():
    heading, _, *lines = reviewed(KNUTH)
    assert heading.split()[:3] == ["#", "guess", "loss"]
    assert lines[0].split()[:4] == ["1", "1122", f"{(5702 - 5625) / 1296:.3f}", "1123"]
    assert lines[3].rstrip().endswith("rows 1, 2, 3")


@pytest.mark.parametrize("rows", range(6))
def test_the_closing_line_adds_up(rows):
    guesses, par, play, luck, way = re.fullmatch(CLOSING, reviewed(first(rows))[-1]).groups()
    assert par == "4.34"
    assert float(guesses) == pytest.approx(4.34 + float(play) + float(luck) * (1 if way == "lost" else -1))
    assert float(guesses) == {0: 4.34, 4: 5, 5: 5}.get(rows, float(guesses))


@pytest.mark.slow
@pytest.mark.parametrize(("game", "step"), [("4x6", 33), ("bulls-and-cows", 1300)])
def test_optimal_play_is_never_marked_as_worse(game, step):
    rules = fm.Rules.named(game)
    for secret in fm.Candidates(rules)[::step]:
        text = transcript(rules, "auto", secret)
        lines = reviewed(text, game)
        assert {line.split()[2] for line in lines[2 : 2 + text.count("\n")]} <= {"0", "~0"}
        assert "0.00 lost by play" in lines[-1]


def test_long_codes_have_the_best_under_the_table():
    output = piped(
        ["hint", "--labels", "violet,indigo,orange", "--review"], "violet violet violet violet 1 0"
    )[1]
    assert "best" not in output.splitlines()[0]
    assert re.search(r"Best in row 1: (\w+ ){3}\w+\n", output)


def test_estimates_are_marked():
    lines = reviewed("00000000 1 0", "contest-8")
    assert re.match(r"1 +00000000 +~0\.\d\d +\d{8} ", lines[2])
    assert "par ~8." in lines[-1]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["5x17", "5x20", "4x36", "13x3", "21x2"])
def test_a_review_ends_where_guesses_far_outnumber_the_candidates(game, limited_moves):
    rules = fm.Rules.named(game)
    first, second = rules.symbols[:2]
    secret = first * (rules.length - 1) + second
    guesses = [first * rules.length, second + secret[1:], secret]
    text = "".join(f"{guess} {' '.join(map(str, oracle.score(secret, guess)))}\n" for guess in guesses)
    assert reviewed(text, game)[-1].startswith("3 guesses: par ~")
