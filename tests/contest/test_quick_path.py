"""The compiled path of `decodificatore` answers as the Python code does, or passes the history on to it."""

import shutil
from random import Random

import oracle
import pytest
from isolated import run_python

import fastermind as fm
from fastermind._contest import player
from fastermind._contest.any_history import next_guess
from fastermind._engines.nodes import ContestTable, table_guess
from fastermind._trees import contest_tables, encoding, tables


def quick(history):
    return table_guess(player._tables, history)


def outcome(function, history):
    try:
        return function(history)
    except fm.FastermindError as error:
        return type(error), str(error)


def histories(dice, games):
    """Yields each history of some games that keep to the tables, with the game's secret."""
    for _ in range(games):
        secret = dice.sample(range(10), dice.choice((6, 7, 8)))
        history, guess = [len(secret)], None
        while guess != secret:
            yield list(history), secret
            guess = next_guess(history)
            history.append((guess, tuple(dice.sample(oracle.score(tuple(secret), tuple(guess)), 2))))


def test_every_move_in_the_tables_is_answered_quickly_and_alike(backend):
    for history, _ in histories(Random(1), 300):
        assert quick(history) == next_guess(history)


def test_a_history_that_ends_with_any_reply_is_answered_alike():
    """The replies include the win in each of its forms, and some that no code or no game gives."""
    dice, answered = Random(2), set()
    for history, secret in histories(dice, 40):
        guess, length = next_guess(history), history[0]
        numbers = dice.randint(-1, length), dice.randint(0, 4)
        for reply in numbers, (length, 0), [0, length], fm.Reply(length, 0), fm.score(secret, secret):
            longer = [*history, (guess, reply)]
            assert outcome(fm.decodificatore, longer) == outcome(next_guess, longer)
            answered.add(quick(longer) is not None)
    assert answered == {True, False}


@pytest.mark.slow
def test_ties_break_alike_where_the_last_codes_have_different_digits():
    """Few games end among codes of several choices of digits, so this takes many games."""
    for history, _ in histories(Random(4), 5000):
        assert quick(history) == next_guess(history)


def test_a_history_whose_last_guess_is_another_is_passed_on():
    for history, secret in histories(Random(3), 30):
        guess = next_guess(history)[::-1]
        assert quick([*history, (guess, oracle.score(tuple(secret), tuple(guess)))]) is None


@pytest.mark.parametrize(
    ("guess", "reply", "is_usual"),
    [
        ("01234567", [3, 4], True),
        (list("01234567"), fm.Reply(4, 3), True),
        ((0, 1, 2, 3, 4, 5, 6, 7), (3, 4), True),
        ([0, True, 2, 3, 4, 5, 6, 7], (3, 4), False),
        ([0, 1, 2, 3, 4, 5, 6, 7 + 2**64], (3, 4), False),
        ([0, 1, 2, 3, 4, 5, 5, 23], (3, 4), False),
        ("0123456W", (3, 4), False),  # the lowest four bits of W are those of 7
        ("012345678", (3, 4), False),
        ("01234567", (True, 6), False),
        ("01234567", (3.0, 4), False),
        ("01234567", (3, 4, 0), False),
        ("01234567", "34", False),
    ],
)
def test_only_the_usual_forms_of_a_row_are_answered_quickly(guess, reply, is_usual):
    history = [8, (guess, reply)]
    assert quick(history) == (next_guess(history) if is_usual else None)


@pytest.mark.parametrize("damage", ["missing", "cut short", "another game's", "illegal guess", "other rules"])
def test_a_damaged_table_is_still_an_error(tmp_path, monkeypatch, damage):
    shipped, copy = tables.FOLDER / "contest-6.tree", tmp_path / "contest-6.tree"
    version, header, nodes = encoding.decoded(shipped.read_bytes(), encoding.TREE)
    if damage == "cut short":
        copy.write_bytes(shipped.read_bytes()[:-1])
    elif damage == "another game's":
        shutil.copy(tables.FOLDER / "contest-7.tree", copy)
    elif damage == "illegal guess":
        copy.write_bytes(encoding.encoded(encoding.TREE, version, header, b"\x0a" + nodes[1:]))
    elif damage == "other rules":
        header = header.replace(b'"unordered_reply":true', b'"unordered_reply":false')
        copy.write_bytes(encoding.encoded(encoding.TREE, version, header, nodes))
    for module in (tables, contest_tables):
        monkeypatch.setattr(module, "FOLDER", tmp_path)
    monkeypatch.setattr(tables, "_load", tables._load.__wrapped__)  # past the cache
    monkeypatch.setattr(player, "_tables", player._Tables())
    monkeypatch.setattr("fastermind._contest.any_history._states._values", {})
    with pytest.raises(fm.BadTreeFile, match="reinstall"):
        fm.decodificatore([6])


def test_a_table_with_no_guess_for_a_large_set_is_passed_on():
    _, _, nodes = encoding.decoded((tables.FOLDER / "contest-8.tree").read_bytes(), encoding.TREE)
    only_the_opening = {8: ContestTable(8, nodes[:8] + (1).to_bytes(8, "little"))}
    assert table_guess(only_the_opening, [8]) == list(range(8))
    assert table_guess(only_the_opening, [8, ("01234567", (3, 4))]) is None


def test_a_contest_imports_neither_the_rules_nor_a_search():
    run_python("""
        import sys
        from fastermind import decodificatore
        for length in 6, 7, 8:
            decodificatore([length, (decodificatore([length]), (2, length - 4))])
        loaded = {"fastermind._game", "fastermind._play", "fastermind._building"} & set(sys.modules)
        assert not loaded, loaded
    """)
