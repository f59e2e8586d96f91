"""An option that is given twice with two values, or that cannot apply, is refused."""

import argparse
import json
import re
import shlex

import pytest
from terminal import piped

import fastermind as fm
from fastermind._cli import COMMANDS, _parser

REPEATABLE = {("tree", "--strategy"), ("tree", "--export"), ("verify", "--export")}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def refusal(line, typed=""):
    status, output = piped(shlex.split(line), typed)
    assert (status, output.count("\n")) == (2, 1), output
    return output


def clashes(action):
    """Two ways to give an option that disagree, or None if it can say only one thing."""
    first, last = action.option_strings[0], action.option_strings[-1]
    if isinstance(action, argparse.BooleanOptionalAction):
        return [first], [last]
    one, other = list(action.choices or "12")[:2]
    return None if action.nargs == 0 else ([first, one], [last, other])


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_takes_one_value_however_often_it_is_given(command):
    for name, strategy in (("1", "first"), ("2", "minimax")):  # for --tree
        fm.build_tree(fm.Rules.named("2x3"), strategy).save(name)
    parser = _parser()
    options = [one for one in parser._actions[-1].choices[command]._actions if one.option_strings]
    pairs = [pair for pair in map(clashes, options) if pair and (command, pair[0][0]) not in REPEATABLE]
    assert pairs
    for one, other in pairs:
        parser.parse_args([command, *one, *one])
        for words in ([*one, *other], [*other, *one]):
            with pytest.raises(fm.InvalidInput, match=f"{other[0]}.*keep one of them|{one[0]}.*keep one"):
                parser.parse_args([command, *words])


def test_a_default_that_is_typed_counts_as_a_value():
    assert "--runs is given twice" in refusal("grade --runs 1 --runs 2")


def test_two_values_are_one_error_in_json():
    assert "--game is given twice" in json.loads(refusal("solve --game 4x6 --game 4x8 --json"))["error"]


@pytest.mark.parametrize(
    ("symbols", "counts"),
    [
        ("1-6", [6, 6, 3]),
        ("1..6", [6, 6]),
        ("1\N{EN DASH}6", [6, 6, 3]),
        ("a-f", [6, 6, 3]),
        ("1-12", [12]),
        ("0-9A-F", [16]),
        ("1-6X", [7, 4]),
        ("6-1", [6, 12, 3]),
        ("1,2,3", [3, 3]),
        ("A, B", [2, 2]),
        ("red,blue", [2]),
        ("1-3,7", [4, 4, 5]),
        ("1:6", [6, 6, 3]),
        ("1~6", [6, 6, 3]),
        ("1 to 6", [6, 6]),
        ("[1-6]", [6, 6, 5]),
        ("[123456]", [6, 8]),
        ("(1,2,3)", [3, 3]),
        ("6", [6]),
    ],
)
def test_a_range_or_list_of_symbols_is_refused_with_remedies_that_work(symbols, counts):
    """`counts` has the number of symbols under each remedy. The last may keep the dash or comma as one."""
    message = refusal(f"hint --symbols '{symbols}'").partition(": use")[2]
    remedies = re.findall(r"--\w+ (?:'.*?'|\S+?(?=\.?\s))", message)
    reports = [piped(["hint", "--length", 1, "--json", *shlex.split(remedy)])[1] for remedy in remedies]
    assert [json.loads(report)["candidates"] for report in reports] == counts


@pytest.mark.parametrize("labels", ["6", "A-f", "1:6"])
def test_a_lone_label_is_refused(labels):
    assert "must name 2 to 36 symbols" in refusal(f"hint --labels {labels}")
    assert f"--labels {labels}" not in refusal(f"hint --symbols {labels}")


@pytest.mark.parametrize("symbols", ["+-*/", "-16", "16-", "16,", "a.b", "()[]", "1", "stop"])
def test_marks_that_make_no_range_are_symbols(symbols):
    report = piped(["hint", f"--symbols={symbols}", "--length", 1, "--json"])[1]
    assert json.loads(report)["candidates"] == len(symbols)


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("tree --strategy entropy --effort 9", "--effort"),
        ("tree --strategy optimal --effort 2", "--effort"),
        ("tree --effort 9", "--effort"),
        ("tree --strategy lookahead --memory 1", "--memory"),
        ("tree --strategy optimal,entropy --max-guesses least", "least"),
        ("tree --force", "--force"),
        ("verify --game 4x6 --force", "--force"),
        ("solve RGBY --seed 1", "--seed"),
        ("play --maker Left --breaker Right --seed 1", "--seed"),
        ("play --breaker computer --games 1 --seed 1", "--seed"),
        ("assist --game contest-6 --reply-order misplaced-first", "--reply-order"),
    ],
)
def test_an_option_that_cannot_apply_is_refused_before_any_work(monkeypatch, line, option):
    monkeypatch.setattr("fastermind._cli.tree.build_tree", None)
    assert option in refusal(line)


@pytest.mark.parametrize(
    "line",
    [
        "tree --game 2x3 --strategy entropy,lookahead --effort 1",
        "tree --game 2x3 --strategy optimal --strategy first --memory 1",
        "play --seed 1 --games 1",
        "play --breaker computer --seed 1",
    ],
)
def test_an_option_that_applies_to_a_part_of_the_work_is_taken(line):
    assert piped(line.split())[0] == 0
