"""fastermind hint"""

import json
import re
from itertools import permutations, product

import pytest
from terminal import piped

from fastermind import score
from fastermind._game.limits import MAX_HISTORY

KNUTH = "1122 1 0\n1344 0 1\n3526 1 2\n1462 1 1\n3632 4 0\n"
CODES = ["".join(code) for code in product("123456", repeat=4)]


def hint(text, *options):
    """The exit status and the report, whose warnings must be all that came before it."""
    status, output = piped(["hint", "--json", *options], text)
    *said, report = output.splitlines()
    assert said == [f"fastermind: warning: {warning}" for warning in json.loads(report).get("warnings", [])]
    return status, json.loads(report)


def first(rows):
    return "".join(KNUTH.splitlines(keepends=True)[:rows])


def test_the_next_guess():
    assert hint(first(1), "--game", "4x6", "--strategy", "minimax") == (
        0,
        {"guess": "1344", "candidates": 256, "exact": True, "could_win": True, "solved": False}
        | {"codes": None, "rows": [["1122", [1, 0]]], "warnings": []},
    )


def test_a_probe_is_called_one_and_few_codes_are_listed():
    status, output = piped(["hint", "-", "--game", "4x6", "--strategy", "minimax"], first(3))
    assert status == 0
    assert "7 codes are left: 3632 3662 " in output
    assert "a probe: it cannot win" in output


def test_every_code_is_listed_on_request():
    left = [code for code in CODES if score(code, "1122") == (1, 0)]
    assert hint(first(1), "--game", "4x6", "--all") == (
        0,
        hint(first(1), "--game", "4x6")[1] | {"codes": left},
    )
    assert hint(KNUTH, "--game", "4x6", "--all")[1]["codes"] == ["3632"]
    assert re.findall(r"(?m)^\d{4}$", piped(["hint", "--game", "4x6", "--all"], first(1))[1]) == left


def test_when_no_code_fits():
    status, report = hint("1234 0 0\n5678 0 1", "--game", "bulls-and-cows")
    assert (status, report["suspects"]) == (1, [1, 2])
    assert report["fitting_replies"]["2"][0] == [0, 2]
    assert "Row 2 (5678 0 1) may be at fault" in report["error"]
    assert "--no-distinct-secret --no-distinct-guess" in report["error"]
    options = ["--game", "bulls-and-cows", "--no-distinct-secret", "--no-distinct-guess"]
    assert hint("1234 0 0\n5678 0 1", *options)[0] == 0


def test_when_no_one_row_explains_it():
    status, output = piped(["hint"], "RRRR 0 0\nRRRR 1 0\nRRRR 2 0\n")
    assert status == 1
    assert "first clash at row 2" in output


def test_bad_input_is_exit_2(tmp_path):
    status, report = hint("RRGG 1 1\nRRGX 1 1")
    assert status == 2
    assert report["error"].startswith("line 2: 'X' in the guess 'RRGX' is not a symbol of this game (RGBCMY)")
    assert hint("", tmp_path / "missing.txt")[0] == 2


def test_the_transcript_names_the_game():
    saved = "# rules: 2 pegs of [XYZ], distinct secret\n"
    assert hint(saved)[1]["candidates"] == 6
    assert hint("[6, ([0, 1, 2, 3, 4, 5], (6, 0))]")[1]["candidates"] == 265
    assert hint("012345 win", "--game", "contest-6")[1]["codes"] == ["012345"]


@pytest.mark.slow
def test_the_longest_history_is_diagnosed():
    lines = [f"{guess} {score('3632', guess)}" for guess in CODES if guess != "3632"] * 8
    status, report = hint("\n".join([*lines[: MAX_HISTORY - 1], "1111 1 0"]), "--game", "4x6")
    assert (status, report["fitting_replies"]) == (1, {str(MAX_HISTORY): [[0, 0]]})


def test_the_rows_are_shown_as_they_were_understood():
    _, output = piped(["hint", "--game", "4x6"], "intento,blancos,negros\n1122,2,1")
    assert re.search(r"black . white .*\n.*\n.* 1  1  2  2 .* (●○○·|XOO\.) . +1 +. +2 ", output)


def test_a_win_that_is_only_assumed_hides_no_slip():
    rows = "012345 1 2\n013678 2 2\n462178 1 2\n570918 1 2\n806934 2 4\n063984 0 6".splitlines()
    secrets = ["".join(code) for code in permutations("063984")]  # rows 5 and 6 each allow no other digits

    def is_mended_without(number):
        others = [row.split() for at, row in enumerate(rows, 1) if at != number]
        return any(
            all(secret != g and sorted(score(secret, g)) == [int(a), int(b)] for g, a, b in others)
            for secret in secrets
        )

    suspects = [number for number in range(1, 7) if is_mended_without(number)]
    status, report = hint("\n".join(rows), "--game", "contest-6")
    assert (status, report["codes"], report["solved"], report["suspects"]) == (0, ["063984"], False, suspects)
    assert report["warnings"][0].startswith("row 6 is read as the win")
    assert report["warnings"][0].endswith(f"check row {' or '.join(map(str, suspects))}")
    assert "only if row 6 was the win" in piped(["hint", "--game", "contest-6"], "\n".join(rows))[1]


@pytest.mark.parametrize("row", [["0123 4 0", "--unordered-reply"], ["0123 4", "--scoring", "shared-only"]])
def test_the_full_count_is_said_not_to_be_the_win(row):
    report = hint(*row, "--game", "bulls-and-cows")[1]
    assert (report["rows"], report["solved"]) == ([["0123", [0, 4]]], False)
    assert report["candidates"] == (23 if "shared-only" in row else 9)  # the other orders, or derangements
    assert "not as the win" in report["warnings"][0]


def test_an_order_that_the_words_overrule_is_refused_with_options_that_work():
    status, report = hint("RRGG 1 black 2 white", "--reply-order", "misplaced-first")
    flags = " ".join(re.findall(r"--\S+-as \w+", report["error"])).split()
    assert (status, hint("RRGG 1 black 2 white", *flags)[1]["rows"]) == (2, [["RRGG", [2, 1]]])


def test_advice_on_the_order_of_named_counts_works_when_it_is_followed():
    text = "3456 0 white 3 black\n3456 0 white 3 black\n4563 3 black\n5634 3 black"
    status, report = hint(text, "--game", "4x6")
    flags = re.findall(r"--\S+-as \w+", " ".join(report["would_fit_if"]))
    assert (status, hint(text, "--game", "4x6", *" ".join(flags).split())[0]) == (1, 0)
