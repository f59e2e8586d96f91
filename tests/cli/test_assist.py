"""fastermind assist"""

import re

import pytest
from terminal import piped, terminal

from fastermind._cli.dialogue import ask_for

KNUTH = ["--game", "4x6", "--strategy", "minimax"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my game.txt"


def rows_in(file):
    return file.read_text(encoding="utf-8").splitlines()[1:]


@pytest.mark.slow
def test_a_game_at_a_terminal():
    with terminal("assist", *KNUTH) as screen:
        for guess, reply in ("1122", "B"), ("1344", "1 white"), ("3526", "1A2B"), ("1462", "1 1"):
            screen.answer(f"[{guess}]: ", "")
            screen.answer(f"Reply to {guess}", reply)
        screen.answer("[3632]: ", "3632 4 0")
        assert screen.exit_status() == 0
    for phrase in "256 codes are left", "a probe: it cannot win", "left: 3632 3662", "the secret is 3632":
        assert phrase in screen.text


@pytest.mark.slow
@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_control_keys_end_it_cleanly_and_lose_nothing(file, key, status):
    with terminal("assist", "--save", file) as screen:
        screen.answer("Guess 1", "rrgg 1 0")
        screen.child.expect_exact("Guess 2")
        screen.child.sendcontrol(key)
        assert screen.exit_status() == status
    assert "Traceback" not in screen.text
    assert rows_in(file) == ["RRGG 1 0"]


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("undo", ["1122 1 0"]),
        ("undo 1", ["1344 0 1"]),
        ("edit 1 2 0", ["1122 2 0", "1344 0 1"]),
        ("edit 1\n1155", ["1155 1 0", "1344 0 1"]),
        ("edit\n6655 1w1b", ["1122 1 0", "6655 1 1"]),
        ("edit\n", ["1122 1 0", "1344 0 1"]),
        ("5566\nundo", ["1122 1 0", "1344 0 1"]),
        ("undo 3\nundo x\n1177\n\n3 1\nlist\nhelp\nquit\nundo", ["1122 1 0", "1344 0 1"]),
    ],
)
def test_changing_rows(file, typed, rows):
    assert piped(["assist", *KNUTH, "--save", file], f"1122 1 0\n1344\n0 1\n{typed}\n")[0] == 0
    assert rows_in(file) == rows


def test_a_game_that_no_code_fits_is_kept_and_can_be_mended(file):
    _, output = piped(["assist", *KNUTH, "--save", file], "1122 1 0\n1344 0 1\n3526 1 2\n1462 0 0\n")
    assert "Row 4 (1462 0 0) may be at fault" in output
    assert len(rows_in(file)) == 4
    _, output = piped(["assist", file], "5555 0 0\nedit 4 1 1\n")
    assert "1 code is left: 3632" in output


def test_a_win_that_cannot_be_does_not_end_the_game():
    _, output = piped(["assist"], "RRRR 0 0\nRGBY 4 0\nundo 1\n")
    assert output.index("No code fits") < output.index("Solved: the secret is RGBY")


def test_an_unordered_win_is_asked_about_and_saved(file):
    _, output = piped(["assist", "--game", "contest-6", "--save", file], "012345 6 0\nn\n123450 0 6\ny\n")
    assert "265 codes are left" in output
    assert rows_in(file) == ["012345 0 6", "123450 win"]
    assert "Solved: the secret is 123450" in piped(["assist", file])[1]


def test_custom_rules_resume(file):
    piped(["assist", "--length", 3, "--symbols", "#+[é", "--distinct-secret"], f"#+[ 0 3\nsave {file}\n")
    assert "2 codes are left: +[# [#+" in piped(["assist", file])[1]


SAVED = "# rules: 4 pegs of [RGBCMY], standard scoring, format 3\nRRGG 1 0\n"


def test_no_saved_game_is_replaced_unasked(file):
    file.write_text(SAVED)
    assert piped(["assist", "--save", file])[0] == 2
    piped(["assist", file], "BBCC 0 1\nsave\n\n")
    assert file.read_text() == SAVED
    piped(["assist", file], "BBCC 0 1\nsave\nyes\n")
    assert rows_in(file) == ["RRGG 1 0", "BBCC 0 1"]


@pytest.mark.parametrize(
    "text",
    [
        "guess,black,white,note\nRRGG,1,0,mine\n",
        "RRGG 1 0\n",
        SAVED + "# mine\n",
        "# mine\n" + SAVED,
        SAVED + "BBCC 0 1 # move 2 1\n",
        SAVED + "Alice: BBCC 0 1\n",
        SAVED + "# secrets: I have none\n",
        SAVED.replace("format 3", "format 3 :-)"),
    ],
)
def test_what_a_person_wrote_is_never_dropped(file, text):
    file.write_text(text)
    status, output = piped(["assist", file, "--save", file])
    assert (status, "save under another name" in output) == (2, True)
    other = file.with_name("other")
    assert piped(["assist", file], f"save\nyes\nsave {file}\nyes\nsave {other}\n")[0] == 0
    assert (file.read_text(), rows_in(other)[0]) == (text, "RRGG 1 0")


@pytest.mark.parametrize("text", ["", SAVED, SAVED.replace("\n", "\r\n")])
def test_an_empty_file_or_a_game_as_it_was_saved_is_resumed_in_place(file, text):
    file.write_bytes(text.encode())
    assert piped(["assist", file, "--save", file], "BBCC 0 1\n")[0] == 0
    assert rows_in(file)[-1] == "BBCC 0 1"


def test_a_note_that_is_added_during_the_game_is_kept_and_so_is_the_game(file, monkeypatch):
    def ask_after_a_note(*question):
        if rows_in(file) == ["RRGG 1 0"]:
            file.write_text(SAVED + "# mine\n")
        return ask_for(*question)

    monkeypatch.setattr("fastermind._cli.assist.ask_for", ask_after_a_note)
    _, output = piped(["assist", "--save", file], "RRGG 1 0\nBBCC 0 1\nRRRR 0 0\n")
    assert (file.read_text(), output.count("my game.new.txt")) == (SAVED + "# mine\n", 1)
    assert rows_in(file.with_name("my game.new.txt")) == ["RRGG 1 0", "BBCC 0 1", "RRRR 0 0"]


def test_an_empty_name_to_save_under_is_refused():
    assert piped(["assist", "--save", ""])[0] == 2


def test_a_failed_save_keeps_the_game(file):
    _, output = piped(["assist"], f"RRGG 1 0\nsave {file / 'nowhere'}\nsave {'x' * 300}\nsave {file}\n")
    assert output.count("Cannot save") == 2
    assert rows_in(file) == ["RRGG 1 0"]


def test_an_order_is_asked_for_and_not_saved(file):
    options = ["--reply-order", "total-first", "--save", file]
    _, output = piped(["assist", *KNUTH, *options], "1122 3 1\n1344\n1 0\nedit\n\n")
    assert "Reply to 1344 (total black): " in output
    assert "[1344 0 black 1 white]" in output
    assert rows_in(file) == ["1122 1 2", "1344 0 1"]
    piped(["assist", file, *options])
    assert rows_in(file) == ["1122 1 2", "1344 0 1"]


def test_a_scoring_with_one_number_and_a_blank(file):
    options = ["--game", "bulls-and-cows", "--scoring", "shared-only", "--blank", "_", "--save", file]
    _, output = piped(["assist", *options], "01__\n2\n0123 4\nn\n3210 4\ny\n")
    assert "Reply to 01__ (shared): " in output
    assert rows_in(file) == ["01__ 0 2", "0123 0 4", "3210 win"]
    _, output = piped(["assist", "--scoring", "placed-only"], "RRGG\n4\n")
    assert "Reply to RRGG (black): 4" in output
    assert "Solved" in output


def test_a_denied_win_that_leaves_no_other_code_names_the_suspects():
    _, output = piped(["assist", "--game", "contest-2"], "01 2 0\nn\n02 0 1\n03 1 0\n11 0 1\n10 0 2\nn\n")
    assert "is read as the win, only because no other code fits" in output
    assert "check row 1 or 5" in output


def test_a_whole_row_is_never_taken_for_a_reply(file):
    typed = "RRGG\nBBCC 1 black 0 white\n1 1\nedit 1 5 0\nedit 1 BBCC 1 black 0 white\n"
    _, output = piped(["assist", "--save", file], typed)
    assert "Cannot read the reply 'BBCC" in output
    assert "from 0 to 4, not 5" in output
    assert rows_in(file) == ["BBCC 1 0"]


def test_the_counts_go_by_the_game_s_own_names(file):
    options = ["--placed-as", "white", "--misplaced-as", "close hit", "--save", file]
    _, output = piped(["assist", *options], "RRGG\n1 close hit 2 white\n")
    assert "Reply to RRGG (white close hit): " in output
    assert re.search(r"white . close hit", output)
    assert rows_in(file) == ["RRGG 2 1"]


def after(file, options, typed):
    """The first suggestion, the rows that were saved, and the output."""
    output = piped(["assist", *options.split(), "--save", file], typed)[1]
    rows = [row for row in rows_in(file) if not row.startswith("#")]
    return re.search(r"Guess 1 \[(.*?)\]", output)[1], rows, output


@pytest.mark.parametrize(
    ("options", "typed", "reply"),
    [
        ("", "1 1", "1 1"),
        ("", "BW", "1 1"),
        ("", "BBB", "3 0"),
        ("", "1 black", "1 0"),
        ("", "0", "0 0"),
        ("", "win", "win"),
        ("--game 4x36", "win", "win"),
        ("--game 3x6", "1 2", "1 2"),
        ("--game bulls-and-cows", "1A2B", "1 2"),
        ("--game bulls-and-cows --reply-order total-first", "3 1", "1 2"),
        ("--game contest-6", "6 0\ny", "win"),
        ("--scoring placed-only", "2", "2 0"),
    ],
)
def test_a_reply_alone_is_for_the_suggested_guess(file, options, typed, reply):
    suggestion, rows, _ = after(file, options, f"{typed}\n")
    assert rows == [f"{suggestion} {reply}"]


@pytest.mark.parametrize(
    ("options", "typed", "message"),
    [
        ("", "3 1", "No code gives the reply (3, 1)"),
        ("", "5 0", "from 0 to 4, not 5"),
        ("", "3 black 1 white", "No code gives the reply (3, 1)"),
        ("--game 3x6", "2 1", "No code gives the reply (2, 1)"),
        ("", "RGB", "3 symbols, not 4"),
        ("", "RGBX 1 1", "'X' in the guess"),
        ("--game 4x6", "123", "3 symbols, not 4"),
        ("--game 2x6", "17", "'7' in the guess"),
        ("", "BCC", "or a guess that lacks a symbol: for the reply, type 1 2"),
    ],
)
def test_a_slip_gets_the_message_for_what_it_resembles(file, options, typed, message):
    _, rows, output = after(file, options, f"{typed}\n")
    assert (rows, message in output) == ([], True)


@pytest.mark.parametrize(("options", "typed", "guess"), [("", "BBBB", "BBBB"), ("--game 2x10", "0 1", "01")])
def test_a_guess_that_is_also_a_reply_stays_a_guess_and_says_so(file, options, typed, guess):
    _, rows, output = after(file, options, f"{typed}\n1 0\n")
    assert (rows, f"{typed} is taken as a guess" in output) == ([f"{guess} 1 0"], True)
    assert "taken as a guess" not in piped(["assist"], "RRGG\n")[1]


def test_the_way_back_from_a_reply_that_was_taken_as_a_guess():
    assert "Solved" in piped(["assist"], "BBBB\nundo\n\nBBBB\n")[1]


def test_the_names_of_the_counts_may_be_listed_words(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words").write_text("black\nwhite\nstone\nslack\n")
    suggestion, rows, _ = after(file, "--secrets words", "1 black 2 white\n")
    assert rows == [f"{suggestion} 1 2"]
    file.unlink()
    assert after(file, "--secrets words --scoring shared-only", "white 2\n")[1] == ["white 0 2"]
