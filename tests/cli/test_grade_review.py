"""`grade --review`, the pages that it writes, and what an entry is told about a move that failed."""

import ast
import csv
import io
import json
import re
import shlex
import subprocess
import sys
from contextlib import chdir, redirect_stdout
from dataclasses import replace
from pathlib import Path
from random import Random

import oracle
import pytest
from grading import (
    AS_CONFINED_AS_CAN_BE,
    CAN_CONFINE,
    SOLVER,
    ZEROS,
    graded,
    posix_only,
    telling,
    told,
    write,
)
from terminal import piped

import fastermind as fm
from fastermind._cli import grade as grade_command
from fastermind._cli import main
from fastermind._contest.grader import failure, reviews
from fastermind._contest.grader.referee import LoggedGame

SHORT = ["--guess-limit", "24", *AS_CONFINED_AS_CAN_BE]
TINY = ["--guess-limit", "2", "--review", "--logs", "logs"]
# It opens with a probe that has fillers, wastes its second move, and then plays well.
PROBER = """
    import fastermind as fm
    from dataclasses import replace
    def decodificatore(history):
        if len(history) < 3:
            return [0, 1, 2] + [-1] * (history[0] - 3)
        rules = replace(fm.Rules.named(f"contest-{history[0]}"), blank="_")
        rows = [("".join(map(str, guess)).replace("-1", "_"), reply) for guess, reply in history[1:]]
        return [int(peg) if peg != "_" else -1 for peg in fm.Solver(rules, history=rows).suggest()]
"""
FORGETS_THE_SWAP = """
    import itertools
    def reply(code, guess):
        placed = sum(map(int.__eq__, code, guess))
        return placed, len(set(code) & set(guess)) - placed
    def decodificatore(history):
        codes = itertools.permutations(range(10), history[0])
        return list(next(code for code in codes if all(reply(code, row[0]) == row[1] for row in history[1:])))
"""


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def printed(*arguments):
    with redirect_stdout(io.StringIO()) as out:
        assert main(["grade", "--seed", "1", *arguments]) == 0
    return out.getvalue()


def games_in(log):
    return re.findall(r"(?m)^Game \d+: .*\n(?:  .*\n)*", log)


def hinted(game):
    status, output = piped(["hint", "--review", "--json"], game)
    assert status == 0, output
    return json.JSONDecoder().raw_decode(output, output.index("{"))[0]


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    """A class's marks by entry, and its logs by file name."""
    with chdir(tmp_path_factory.mktemp("reviewed")):
        write("class/ada/program01.py", PROBER), write("class/bob/program01.py", ZEROS)
        marks = graded("class", "--review", "--logs", "logs", *SHORT)
        logs = {path.name: path.read_text() for path in Path("logs").iterdir()}
    return {Path(entry["entry"]).parent.name or entry["entry"]: entry for entry in marks}, logs


def test_the_built_in_solver_stands_beside_the_class_and_takes_no_rank(reviewed):
    marks, logs = reviewed
    assert {name: entry["rank"] for name, entry in marks.items()} == {"fastermind": None, "ada": 1, "bob": 2}
    ours = marks["fastermind"]["review"]
    assert (ours["loss_per_game"], set(ours["loss_by_move"]), ours["worst_moves"]) == (0, {0}, [])
    assert not [name for name in logs if "fastermind" in name]


def test_with_no_files_the_built_in_solver_has_one_row():
    (entry,) = graded(*TINY)
    assert (entry["entry"], entry["rank"], entry["review"]["loss_per_game"]) == ("fastermind", 1, None)


def test_the_review_agrees_with_hint_on_each_game_of_the_log(reviewed):
    marks, logs = reviewed
    reports = [hinted(game) for game in games_in(logs["class-ada-program01.1.log"])]
    won = [[row["loss"] for row in report["review"]] for report in reports if report["solved"]]
    review = marks["ada"]["review"]
    assert len(reports) > len(won) == marks["ada"]["mean_codes"] > 1
    assert review["loss_per_game"] == pytest.approx(sum(map(sum, won)) / len(won))
    assert review["loss_per_game"] == pytest.approx(sum(review["loss_by_move"]))
    assert len(review["loss_by_move"]) == marks["ada"]["worst_length"]
    assert review["loss_by_move"][1] == 1 > review["loss_by_move"][0] > 0.1
    losses = sorted((row["loss"] for report in reports for row in report["review"]), reverse=True)
    assert [move["loss"] for move in review["worst_moves"]] == losses[:3]


def test_a_whole_log_is_refused_with_what_to_give_instead(reviewed):
    status, output = piped(["hint", "--review"], reviewed[1]["class-ada-program01.1.log"])
    assert (status, "give one of its games" in output) == (2, True)


def test_a_logged_game_keeps_its_blanks_when_its_contest_is_named():
    game = "Game 1: the secret is 724165\n  012___  (0, 2)\n"
    status, output = piped(["hint", "--json", "--game", "contest-6"], game)
    assert (status, json.loads(output)["rows"]) == (0, [["012___", [0, 2]]])


def test_each_worst_move_has_its_rows_and_a_better_guess(reviewed):
    for name in "ada", "bob":
        moves = reviewed[0][name]["review"]["worst_moves"]
        assert len({json.dumps(move) for move in moves}) == 3
        for move in moves:
            rules = replace(fm.Rules.named(f"contest-{len(move['guess'])}"), blank="_")
            solver = fm.Solver(rules, history=move["history"])
            assert solver.assess(move["guess"]).loss == move["loss"] == 1
            assert solver.assess(move["best"]).loss < 0.2


def test_an_entry_that_wins_no_game_has_no_loss_per_game(reviewed):
    review = reviewed[0]["bob"]["review"]
    assert (review["loss_per_game"], review["loss_by_move"]) == (None, [])
    assert [len(move["history"]) for move in review["worst_moves"]] == [1, 2, 3]


def test_a_page_has_the_review_and_no_other_student(reviewed):
    marks, logs = reviewed
    page, review = logs["class-ada-program01.review.txt"], marks["ada"]["review"]
    assert f"needs {review['loss_per_game']:.2f} more guesses a game" in page
    for move in review["worst_moves"]:
        ((guess, (first, second)),) = move["history"]
        assert f"guess was {move['best']}.\nThe rows before it:\n  {guess}  ({first}, {second})\n" in page
    assert "bob" not in page
    assert "It won no game" in logs["class-bob-program01.review.txt"]


@pytest.mark.skipif(not CAN_CONFINE, reason="only a confined entry gets the note")
def test_a_page_does_not_name_the_entry_that_lay_beside_it():
    files = write("class/ada.py", "import helper"), write("class/bob.py", ZEROS)
    (ada,) = [entry for entry in graded(*files, *TINY) if entry["entry"] == files[0]]
    page = Path("logs/class-ada.review.txt").read_text()
    assert ("bob.py" in ada["notes"], "bob" in page, "no file but its own" in page) == (True, False, True)


def test_over_every_secret_the_loss_is_the_mean_length_less_the_least():
    rules = fm.Rules(3, "0123", distinct_secret=True, unordered_reply=True)
    secrets, games = oracle.secrets(rules), []
    for secret in secrets:
        rows, codes = [], secrets
        while not rows or rows[-1][0] != secret:
            guess = codes[0] if rows else "000"
            rows.append((guess, reply := sorted(oracle.score(secret, guess))))
            codes = [code for code in codes if code != guess and sorted(oracle.score(code, guess)) == reply]
        games.append(LoggedGame(secret, rows))
    excess = sum(len(game.rows) for game in games) - oracle.least_total(rules, secrets)
    unfinished = LoggedGame("012", [("000", [0, 1])] * 5)
    review = reviews.review_games([*games, unfinished], lambda _: rules, lambda: None)
    assert review.loss_per_game == pytest.approx(excess / len(secrets))


def test_a_move_that_games_share_is_one_of_the_worst_only_once():
    rules = fm.Rules.named("contest-6")
    games = [LoggedGame("012345", [("000000", reply), ("000000", reply)]) for reply in ([0, 1], [1, 0])]
    worst = reviews.review_games(games, lambda _: rules, lambda: None).worst_moves
    assert [len(move.history) for move in worst] == [1, 0]


def test_a_better_guess_is_given_in_digits():
    solver = fm.Solver(replace(fm.Rules.named("contest-6"), blank="_"), history=[("012345", (1, 2))])
    filled = reviews._without_blanks(solver, "06_7_1")
    assert re.fullmatch(r"06\d7\d1", filled.guess)
    assert filled.bits > solver.assess("060701").bits


@pytest.mark.slow
def test_the_table_and_the_csv_have_the_loss_and_the_csv_is_rounded():
    arguments = (
        write("a.py", PROBER),
        "--review",
        "--runs",
        "3",
        "--guess-limit",
        "13",
        *AS_CONFINED_AS_CAN_BE,
    )
    rows = {row["entry"]: row for row in csv.DictReader(printed(*arguments, "--csv").splitlines())}
    assert not [cell for row in rows.values() for cell in row.values() if re.search(r"\.\d{3}", cell)]
    loss, table = float(rows["a.py"]["loss_per_game"]), printed(*arguments)
    heading, _, *lines = (line.split() for line in table.splitlines()[:4])
    assert {line[1]: float(line[heading.index("loss")]) for line in lines} == {"a.py": loss, "fastermind": 0}
    assert f"Review of a.py\nIt needs {loss:.2f} more" in table


def test_ctrl_c_during_the_review_keeps_the_marks_the_logs_and_the_finished_pages(monkeypatch, capsys):
    in_sight = []

    def interrupted(*arguments):
        in_sight.append(sorted(path.name for path in Path("logs").iterdir()))
        if len(in_sight) == 2:
            raise KeyboardInterrupt
        return reviews.review_games(*arguments)

    monkeypatch.setattr(grade_command, "review_games", interrupted)
    marks = graded(write("a.py", ZEROS), write("b.py", ZEROS), *TINY, "--no-confine", status=130)
    assert [(entry["mean_guesses"], bool(entry["review"])) for entry in marks[:2]] == [(2, True), (2, False)]
    assert in_sight[0] == ["a.1.log", "b.1.log"]
    assert sorted(path.name for path in Path("logs").iterdir()) == ["a.1.log", "a.review.txt", "b.1.log"]
    assert "2 of 2 entries graded, and 1 reviewed" in capsys.readouterr().err


@pytest.mark.slow
def test_a_page_is_hidden_and_replaced_as_a_log_is():
    options, page = [*TINY, "--no-confine"], Path("logs/a.review.txt")
    graded(write("a.py", ZEROS), *options)
    assert told(graded(write("a.py", telling("os.listdir('logs')")), *options)[0]) == "[]"
    assert "SystemExit" in page.read_text()
    assert "holds the secrets" in graded("a.py", "--logs", "logs", "--no-confine", status=2)["error"]
    page.write_bytes(noted := page.read_bytes() + b"See me after class.\n")
    assert "or has changed" in graded("a.py", *options, seed=2, status=2)["error"]
    graded("a.py", "--logs", "logs", "--no-confine", seed=2)
    assert page.read_bytes() == noted


def test_any_logged_game_is_read_with_no_option():
    dice = Random(2)
    for _ in range(60):
        secret = "".join(dice.sample("0123456789", dice.choice([6, 7, 8])))
        pegs = "0123456789" + "_" * dice.choice([0, 5, 40])
        guesses = ["".join(dice.choices(pegs, k=len(secret))) for _ in range(dice.randrange(6))]
        rows = [(guess, dice.sample(oracle.score(secret, guess), 2)) for guess in guesses]
        ending = dice.choice(["", f"  {secret}  won\n"])
        lines = "".join(f"  {guess}  {tuple(reply)}\n" for guess, reply in rows)
        status, output = piped(["hint", "--json"], f"Game 12: the secret is {secret}\n{lines}{ending}")
        assert status == 0, output
        report = json.loads(output)
        assert [[guess, sorted(reply)] for guess, reply in report["rows"][: len(rows)]] == [
            [guess, sorted(reply)] for guess, reply in rows
        ]
        assert (report["solved"], len(report["guess"])) == (bool(ending), len(secret))


@pytest.mark.parametrize("rows", ["", "  012345  (1, 2)\n"])
def test_two_logged_games_are_not_read_as_one(rows):
    status, output = piped(["hint"], f"Game 1: the secret is 724165\n{rows}Game 2: the secret is 615749\n")
    assert (status, "another game starts here" in output) == (2, True)


def failed(mistake, *options):
    """The run of an entry that reuses one list with fillers, and makes the mistake at its third move."""
    source = f"""
        import os
        guess = []
        def decodificatore(history):
            if len(history) == 3:
                print(ascii(history))
                guess[1] = 9
                {mistake}
            guess[:] = [len(history), -1, 'x\\x1b\\xe9', None, 4.0, (2,), 'y', True][: history[0]]
            return guess
    """
    (entry,) = graded(write("a.py", source), "--logs", "logs", *AS_CONFINED_AS_CAN_BE, *options)
    log = Path("logs/a.1.log").read_text(encoding="utf-8")
    return entry, log, log.partition("It printed:\n")[2].splitlines()[0]


@pytest.mark.parametrize("mistake", ["history.clear(); 1 / 0", "return [0]", "return None", "exit()"])
def test_a_failed_move_shows_what_the_entry_was_given(mistake):
    entry, log, given = failed(mistake)
    assert entry["runs"][0]["configurazione"] == given
    assert f"\nconfigurazione = {given}\n" in log
    assert f"configurazione = {given}" in entry["notes"]


def test_the_course_s_python_shows_it_too(old_python):
    entry, _, given = failed("1 / 0", "--python", old_python)
    assert entry["runs"][0]["configurazione"] == given


def test_the_history_of_a_process_that_died_is_rebuilt():
    entry, _, given = failed("os._exit(3)")
    shown = entry["runs"][0]["configurazione"]
    (length, *rows), (true_length, *true_rows) = map(ast.literal_eval, (shown, given))
    assert (length, [reply for _, reply in rows]) == (true_length, [reply for _, reply in true_rows])
    assert [guess[:5] for guess, _ in rows] == [[1, None, None, None, 4], [2, None, None, None, 4]]
    assert "# rebuilt" in shown


@pytest.mark.parametrize(
    "forged",
    ["[exit()]", "['a'.join('b')]", "[f'{1}']", "['''a', 'b''']", "['\x1b']", "[" + "1, " * 20_000],
    ids=lambda text: ascii(text[:20]),
)
def test_text_that_is_not_plain_values_is_never_shown(forged):
    assert failure.configurazione(forged, 6, []) == "[6]"


def test_a_history_that_is_too_long_is_not_shown():
    source = "def decodificatore(history):\n    return [0] * history[0] if len(history) < 300 else None"
    (entry,) = graded(write("a.py", source), "--guess-limit", "400", *AS_CONFINED_AS_CAN_BE)
    assert (entry["ends"], entry["runs"][0]["configurazione"]) == ("illegal guess", "")


@pytest.mark.slow
def test_an_entry_that_forgot_the_swap_is_told_so():
    (entry,) = graded(write("a.py", FORGETS_THE_SWAP), *AS_CONFINED_AS_CAN_BE, seed=2)
    assert "StopIteration" in entry["notes"]
    assert "come in either order" in entry["notes"]


def test_the_swap_is_blamed_only_at_the_row_that_left_no_code():
    rules, dice, verdicts = fm.Rules(3, "01234", distinct_secret=True, unordered_reply=True), Random(3), set()
    codes = oracle.secrets(rules)
    for _ in range(200):
        secret = dice.choice(codes)
        guesses = dice.sample([code for code in codes if code != secret], dice.randint(1, 4))
        rows = [(guess, dice.sample(oracle.score(secret, guess), 2)) for guess in guesses]
        before, after = (
            any(all(code != g and list(oracle.score(code, g)) == r for g, r in some) for code in codes)
            for some in (rows[:-1], rows)
        )
        assert failure.is_stuck_without_the_swap(rules, rows) == (before and not after)
        verdicts.add((before, after))
    assert len(verdicts) == 3


@posix_only
@pytest.mark.parametrize("place", ["my class", "my class/bob"])
def test_a_folder_of_other_names_is_refused_with_the_command_that_grades_them(place, capsys):
    write(f"{place}/bob_rossi.py", SOLVER), write("my class/.hidden.py", "")
    assert main(["grade", "my class/"]) == 2
    arguments = capsys.readouterr().err.strip().partition("fastermind grade ")[2]
    command = f"{shlex.quote(sys.executable)} -m fastermind grade {arguments} --json --no-confine"
    marks = json.loads(subprocess.check_output(command, shell=True))
    assert [entry["entry"] for entry in marks] == [f"{place}/bob_rossi.py"]
