"""The commands on games too large to list, and on lists of words."""

import json
import re
from random import Random

import games
import oracle
import pytest
from terminal import piped, terminal
from test_hint import hint

import fastermind as fm
from fastermind._engines.wide.position import WidePosition

WORDS = ["crane", "react", "trace", "slate", "stale", "pious", "mound"]


@pytest.fixture
def words(tmp_path):
    (tmp_path / "words.txt").write_bytes("\r\n\r\n".join(WORDS).upper().encode())
    return ["--secrets", tmp_path / "words.txt"]


def random_rows(game, count):
    rules, dice = fm.Rules.named(game), Random(1)
    secret = games.random_secret(rules, dice)
    return [games.random_row(rules, secret, dice) for _ in range(count)]


def transcript(rows):
    return "".join(f"{guess} {placed} {misplaced}\n" for guess, (placed, misplaced) in rows)


@pytest.mark.slow
def test_solve_marks_its_estimates():
    output = piped(["solve", "0123456789AB", "--game", "12x12"])[1]
    assert re.search(r"(?m)^ ?1 .* ~\d\.\de\+1\d ", output)
    assert re.search(r"Cracked 0123456789AB in \d+ guesses", output)


@pytest.mark.slow
def test_hint_says_when_its_count_is_an_estimate():
    text = transcript(random_rows("16x10", 2))
    report = hint(text, "--game", "16x10", "--review")[1]
    assert (report["exact"], report["codes"], len(report["guess"])) == (False, None, 16)
    assert [row["exact"] for row in report["review"]] == [False, False]
    assert re.search(r"About \d\.\de\+\d+ codes are left", piped(["hint", "--game", "16x10"], text)[1])
    assert hint(text, "--game", "16x10", "--all")[0] == 2


@pytest.mark.slow
def test_where_no_code_is_found_there_is_a_warning_and_still_a_guess(monkeypatch):
    monkeypatch.setattr(WidePosition, "suspects", lambda *_: [7, 9])  # it takes seconds
    rows = random_rows("32x36", 60)
    status, report = hint(transcript(rows), "--game", "32x36")
    assert (status, report["exact"], report["suspects"]) == (0, False, [7, 9])
    assert re.fullmatch("no code that fits was found.*row 7 or 9", report["warnings"][0])
    assert report["guess"] not in dict(rows)


@pytest.mark.slow
def test_a_mistyped_reply_in_a_large_game_is_named():
    rows = random_rows("8x12", 14)
    guess, (placed, misplaced) = rows[3]
    rows[3] = guess, (placed + 1, misplaced)
    status, report = hint(transcript(rows), "--game", "8x12")
    assert (status, 4 in report["suspects"]) == (1, True)
    assert "Row 4" in piped(["assist", "--game", "8x12"], transcript(rows))[1]


@pytest.mark.slow
def test_the_widest_game_fits_80_columns():
    with terminal("assist", "--game", "32x36") as screen:
        screen.answer("Guess 1", f"{'0123' * 8} 1 2")
        screen.answer("Guess 2", "quit")
        assert screen.exit_status() == 0
    assert re.search(r"│ 1 │ (0123){8} │ +1 +│ +2 +│ +~\d\.\de\+\d+ │", screen.text)


def test_a_list_is_played_in_any_letter_case(words):
    game = json.loads(piped(["solve", "Trace", *words, "--json"])[1])
    assert game["guesses"][-1] == "trace"
    assert set(game["guesses"]) <= set(WORDS)
    report = hint("CATER 5", *words, "--any-guess", "--scoring", "shared-only")[1]
    assert report["codes"] == [word for word in sorted(WORDS) if sum(oracle.score(word, "cater")) == 5]


def test_a_game_on_a_list_resumes_without_it(words, tmp_path):
    output = piped(["assist", *words, "--save", tmp_path / "game.txt"], "least 1 4\n")[1]
    assert "one of 7 listed words of 5 letters" in output
    assert "2 codes are left: slate stale" in piped(["assist", tmp_path / "game.txt"])[1]


def test_a_match_on_a_list(words):
    output = piped(["play", *words, "--maker", "A"], "zzzzz\nMound\nfuzzy\nmound\nreview\n")[1]
    assert "Please type it again" in output
    assert "Player wins in 2 tries" in output
    assert "lost by play" in output


def test_more_guesses_and_bad_lists(words, tmp_path):
    more = tmp_path / "more.txt"
    more.write_text("audio\nsix\n")
    for options, cause in (
        ([*words, "--guesses", more], "line 2"),
        (["--guesses", more], "needs --secrets"),
        ([*words, "--game", "4x6"], "leave out --game"),
        ([*words, "--labels", "1-6"], "not allowed"),
    ):
        status, output = piped(["solve", *options])
        assert (status, cause in output) == (2, True)
