"""The commands under per-position scoring, and their trees on lists of words."""

import json
from pathlib import Path

import oracle
import pytest
from terminal import piped, terminal

WORDS = ["batch", "catch", "crane", "hatch", "latch", "match", "patch", "plate", "slate", "trace"]
LISTS = ["--secrets", "words", "--guesses", "more"]
WORDLE = [*LISTS, "--scoring", "per-position"]
HARD = [*WORDLE, "--hard"]


@pytest.fixture(autouse=True)
def words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words").write_text("\n".join(WORDS))
    Path("more").write_text("blimp moist")


def report(*arguments, typed="", status=0):
    got, output = piped([*arguments, "--json"], typed)
    assert got == status, output
    return json.loads(output)


def test_hint():
    found = report("hint", *WORDLE, "--review", "--all", typed="CRANE 10100")
    assert found["codes"] == ["batch", "hatch", "latch", "match", "patch"]
    assert (found["guess"], found["rows"], found["review"][0]["reply"]) == (
        "blimp",
        [["crane", "Y.Y.."]],
        "Y.Y..",
    )
    assert oracle.is_legal_in_hard_mode(
        [("crane", "Y.Y..")], report("hint", *HARD, typed="crane Y.Y..")["guess"]
    )
    assert "Solved: the secret is crane" in piped(["hint", *WORDLE, "--review"], "crane win")[1]


def test_hint_names_a_slip():
    typed = "crane ..G.G\nmoist ...GY"
    assert report("hint", *WORDLE, typed=typed, status=1)["fitting_replies"] == {"2": ["....Y", "...YY"]}
    assert 'would fit there: "....Y", "...YY".' in piped(["hint", *WORDLE], typed)[1]


@pytest.mark.parametrize(
    ("arguments", "typed", "cause"),
    [
        (["hint", *HARD], "crane Y.Y..\nblimp .....", "row 2: in hard mode"),
        (["hint", *LISTS], "crane Y.Y..", "--scoring per-position"),
        (["hint", *LISTS, "--hard"], "", "hard mode needs per-position scoring"),
        (["hint", *WORDLE, "--reply-order", "total-first"], "", "--reply-order has no effect"),
        (["solve", *WORDLE, "--unordered-reply"], "", "cannot be unordered"),
        (["solve", "--game", "6x10", "--scoring", "per-position"], "", "limit"),
    ],
)
def test_what_is_refused(arguments, typed, cause):
    assert cause in report(*arguments, typed=typed, status=2)["error"]


@pytest.mark.parametrize("arguments", [["match", *HARD], ["012", "--scoring", "per-position", "--hard"]])
def test_solve(arguments):
    rows = [(move["guess"], move["reply"]) for move in report("solve", *arguments)["moves"]]
    for at, (guess, reply) in enumerate(rows):
        assert reply == oracle.marks(arguments[0], guess)
        assert oracle.is_legal_in_hard_mode(rows[:at], guess)
    assert rows[-1][1] in piped(["solve", *arguments])[1]


def test_assist_takes_marks_alone_as_the_reply():
    guess = report("hint", *WORDLE)["guess"]
    marks = oracle.marks("latch", guess)
    for typed in marks, marks.replace(".", "b").lower(), f"\n{marks}", f"{guess}: {marks.replace('.', 'x')}":
        piped(["assist", *WORDLE, "--save", "game"], f"{typed}\n")
        assert Path("game").read_text().endswith(f"\n{guess} {marks}\n")
        Path("game").unlink()
    assert "has 4" in piped(["assist", *WORDLE], "..Y.\n")[1]
    for typed in "bbybg", "..Y.G", "crane Y..YY", "crane\n00102":
        assert "--scoring per-position" in piped(["assist", *LISTS], f"{typed}\n")[1]


def test_assist_keeps_to_hard_mode():
    typed = "crane Y.Y..\nblimp\nbatch .GGGG\nedit 1 Y.YY.\nedit 2 blimp\nedit 2 xgggg\nedit 2 hatch\n"
    status, output = piped(["assist", *HARD, "--save", "game"], typed)
    assert (status, output.lower().count("in hard mode the guess")) == (0, 3)
    assert Path("game").read_text().endswith("crane Y.Y..\nhatch .GGGG\n")


def test_play_against_a_person():
    seats = ["--maker", "Ann", "--breaker", "Bob", "--games", "1"]
    status, output = piped(["play", *HARD, *seats], "latch\ncrane\nblimp\nhint\nlatch\ny\n")
    assert status == 0
    for text in "hard mode", "Y.Y..", "'blimp' must have 'a'", "Bob wins in 2 tries", "2 guesses: par":
        assert text in output


def test_the_computer_is_scored_by_hand():
    guesses = report("solve", "patch", *HARD)["guesses"]
    typed = "".join(f"{oracle.marks('patch', guess).replace('.', 'b')}\n" for guess in guesses)
    output = piped(["play", *HARD, "--breaker", "computer", "--games", "1"], f"\n{typed}")[1]
    assert f"Computer wins in {len(guesses)}" in output


@pytest.mark.parametrize("game", [HARD, ["--game", "3x4", "--scoring", "per-position"]])
def test_hint_reads_a_puzzle_s_board(game):
    for seed in "012":
        made, board = report("puzzle", *game, "--seed", seed), piped(["puzzle", *game, "--seed", seed])[1]
        found = report("hint", *game, typed=board)
        assert (found["codes"], found["rows"]) == ([made["secret"]], made["rows"])


def test_a_board_colours_each_letter_and_reads_the_same_without():
    Path("game").write_text("slate ..GYG")
    screens = []
    for variables in {}, {"NO_COLOR": "1"}:
        with terminal("hint", "game", *WORDLE, **variables) as screen:
            assert screen.exit_status() == 0
        screens.append(screen)
    assert screens[0].text == screens[1].text
    row, line = next((row, line) for row, line in enumerate(screens[0].screen.display) if "..GYG" in line)
    colours = [screens[0].screen.buffer[row][line.index("slate") + at].bg for at in range(5)]
    assert [colours.index(colour) for colour in colours] == [0, 0, 2, 3, 2]
    assert not screens[1].backgrounds


@pytest.mark.parametrize("game", [LISTS, WORDLE, HARD], ids=["standard", "marks", "hard"])
def test_a_saved_tree_brings_its_lists_and_rules(game):
    built = report("tree", *game, "--strategy", "optimal", "-o", "saved")
    for again in [], LISTS[:2], LISTS, game:
        assert report("verify", "saved", *again)["total"] == built["total"]
        assert report("hint", "--tree", "saved", *again)["guess"] == built["opening"]
        assert report("tree", "--improve", "saved", *again)["total"] == built["total"]
    assert report("solve", "hatch", "--tree", "saved")["guesses"][-1] == "hatch"
    assert report("tree", *game, "--strategy", "optimal", "-o", "saved") == built


def test_a_tree_is_not_used_on_other_words():
    report("tree", *WORDLE, "-o", "saved")
    Path("words").write_text("\n".join([*WORDS[1:], "watch"]))
    for command, status in [("verify", 1), ("hint --tree", 2), ("tree --improve", 2)]:
        error = report(*command.split(), "saved", *WORDLE, status=status)["error"]
        assert "was built on other words: its secrets include 'batch'" in error
    assert "holds a tree of another game" in report("tree", *WORDLE, "-o", "saved", status=2)["error"]


def test_an_opening_must_be_listed():
    assert report("tree", *WORDLE, "--opening", "MOIST")["opening"] == "moist"
    assert "not in this game's list" in report("tree", *WORDLE, "--opening", "zebra", status=2)["error"]


def test_exports():
    for _ in range(2):  # an export replaces itself
        report("tree", *WORDLE, "--opening", "crane", "--export", "tree.json", "--export", "tree.dot")
    replies = sorted({oracle.marks(word, "crane") for word in WORDS} - {"GGGGG"})
    assert [branch["reply"] for branch in json.loads(Path("tree.json").read_text())["branches"]] == replies
    assert all(f'[label="{reply}"]' in Path("tree.dot").read_text() for reply in replies)


def test_a_tree_of_long_words_is_exported():
    Path("long").write_text("abcdefghijkl bacdefghijkl lkjihgfedcba")
    report("tree", "--secrets", "long", "--scoring", "per-position", "--export", "tree.json")
    assert len(json.loads(Path("tree.json").read_text())["branches"][0]["reply"]) == 12
