"""An option that is given twice with two values, or that cannot apply, is refused."""

import argparse
import json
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
