"""decodificatore, and the shipped tables that it and `auto` play from."""

import copy
import multiprocessing
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import permutations

import games
import numpy as np
import oracle
import pytest
from isolated import run_python

import fastermind as fm


def contest(length):
    return fm.Rules.named(f"contest-{length}")


def ask(length, rows):
    return "".join(map(str, fm.decodificatore([length, *rows])))


def play(secret, dice, rows=()):
    """The rows of a whole game, without the win."""
    rows = list(rows)
    while (guess := ask(len(secret), rows)) != secret:
        rows.append((guess, tuple(dice.sample(oracle.score(secret, guess), 2))))
        assert len(rows) < 25
    return rows


@pytest.fixture(scope="module")
def answers():
    """[(length, rows, the next guess)] from games in and out of the tables, each played straight through."""
    dice, found = random.Random(1), []
    for length in (3, 4, 5, 6, 7, 8) * 4:
        secret = games.random_secret(contest(length), dice)
        opening = [games.random_row(contest(length), secret, dice) for _ in range(dice.randrange(2))]
        rows = play(secret, dice, opening)
        for played, (guess, _) in enumerate([*rows, (secret, None)][len(opening) :], len(opening)):
            found.append((length, rows[:played], guess))
    dice.shuffle(found)
    return found


def ask_all(answers, mapper=map):
    lengths, histories, _ = zip(*answers, strict=True)
    return list(zip(lengths, histories, mapper(ask, lengths, histories), strict=True))


@pytest.mark.slow
def test_interleaved_games(backend, answers):
    assert ask_all(answers) == answers


@pytest.mark.slow
def test_threads(answers):
    with ThreadPoolExecutor(8) as pool:
        assert ask_all(answers * 3, pool.map) == answers * 3


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_a_child_process(answers, method):
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        replies = pool.map(fm.decodificatore, [[length, *rows] for length, rows, _ in answers], timeout=60)
        assert ["".join(map(str, guess)) for guess in replies] == [guess for *_, guess in answers]


@pytest.mark.parametrize(
    "form",
    [
        lambda values: [int(value) for value in values],
        lambda values: tuple(int(value) for value in values),
        lambda values: [str(value) for value in values],
        lambda values: np.array([int(value) for value in values], dtype=np.uint8),
        lambda values: [np.int64(value) for value in values],
        lambda values: np.array([str(value) for value in values]),
    ],
)
def test_every_form_of_a_history_and_either_order_of_a_reply(answers, form):
    for length, rows, expected in answers[:40]:
        history = [*form([length]), *([form(guess), form(reply[::-1])] for guess, reply in rows)]
        assert fm.decodificatore(history) == [int(digit) for digit in expected]


def test_nothing_is_shared_with_the_caller():
    history = [6, ([0, 0, 1, 2, 3, 4], [1, 2])]
    before = copy.deepcopy(history), random.getstate()
    guess = fm.decodificatore(history)
    assert (history, random.getstate()) == before
    assert (type(guess), {type(digit) for digit in guess}) == (list, {int})
    expected = guess.copy()
    guess.clear()
    assert fm.decodificatore(history) == expected
    history[1][1][:] = [0, 1]
    assert ask(6, history[1:]) == games.solver_after(history[1:], contest(6)).suggest()


@pytest.mark.parametrize("length", range(1, 11))
def test_every_length_is_won_after_a_stranger_s_opening(length):
    dice = random.Random(length)
    for strangers in (0, 1, 3):
        secret = games.random_secret(contest(length), dice)
        opening = [games.random_row(contest(length), secret, dice) for _ in range(strangers)]
        guesses = [guess for guess, _ in play(secret, dice, opening)[strangers:]]
        assert len(set(guesses)) == len(guesses) < 15


@pytest.mark.parametrize(
    "row",
    [
        ("01234", (1, 1)),
        ("01234x", (1, 1)),
        ([0, 1, 2, 3, 4, 10], (1, 1)),
        ([0, 1, 2, 3, 4, 5.0], (1, 1)),
        (123456, (1, 1)),
        ("012345", (4, 3)),
        ("012345", (-1, 1)),
        ("012345", (1, 1, 1)),
        ("012345", None),
        ("012345",),
        "012345",
        None,
    ],
)
def test_an_error_names_the_row(row):
    with pytest.raises(fm.InvalidInput, match=r"^row 2: "):
        fm.decodificatore([6, ("012345", (1, 2)), row])


@pytest.mark.parametrize(
    "history", [[], [0], [11], [6.0], [True], [None], [("012345", (1, 1))], None, 6, {6}]
)
def test_a_history_starts_with_the_length(history):
    with pytest.raises(fm.InvalidInput):
        fm.decodificatore(history)


@pytest.mark.parametrize(
    ("rows", "suspects"),
    [
        ([("012", (0, 0)), ("345", (0, 1)), ("012", (1, 0))], [1, 3]),
        ([("000", (2, 0))], [1]),
        ([("012", (0, 0)), ("345", (0, 0)), ("678", (0, 0)), ("001", (0, 0))], [2, 3]),
        ([("000", (2, 0)), ("111", (0, 2))], []),
        ([("012", (0, 0))] * 30 + [("012", (1, 0))], [31]),
    ],
)
def test_a_contradiction_has_its_suspects(rows, suspects):
    with pytest.raises(fm.InconsistentHistory) as caught:
        ask(3, rows)
    assert caught.value.suspects == suspects == oracle.suspects(contest(3), rows)


@pytest.mark.parametrize("reply", [(6, 0), (0, 6)])
def test_all_present_and_none_placed_rules_the_guess_out(reply):
    rows = [("012345", reply)]
    candidates = fm.Candidates(contest(6)).filter(*rows[0])
    assert len(candidates) == 265  # the derangements of six
    assert "012345" not in candidates
    assert "012345" not in [guess for guess, _ in play("123450", random.Random(2), rows)[1:]]


@pytest.mark.parametrize("reply", [(6, 0), (0, 6)])
def test_a_guess_that_alone_fits_was_the_secret(reply):
    rows = play("902817", random.Random(3))
    assert ask(6, [*rows, ("902817", reply)]) == "902817"
    assert ask(6, [("902817", reply), *rows]) == "902817"


def test_a_contest_loads_no_numpy_and_no_terminal_code():
    run_python("""
        import sys
        import fastermind
        fastermind.decodificatore([8, ("00112233", (1, 2))])
        loaded = {"numpy", "rich", "matplotlib", "distributed", "fastermind._cli"} & set(sys.modules)
        assert not loaded, loaded
    """)


@pytest.mark.slow
def test_contest_6_over_every_secret():
    lengths = Counter()

    def replay(secrets, rows):
        guess = fm.decodificatore([6, *rows])
        parts = {}
        for secret in secrets:
            placed = sum(map(int.__eq__, secret, guess))
            if placed == 6:
                lengths[len(rows) + 1] += 1
            else:
                misplaced = len(set(secret).intersection(guess)) - placed
                parts.setdefault((max(placed, misplaced), min(placed, misplaced)), []).append(secret)
        for reply, part in parts.items():
            replay(part, [*rows, (guess, reply)])

    replay(list(permutations(range(10), 6)), [])
    assert lengths.total() == 151_200
    assert lengths == fm.build_tree(contest(6)).histogram


@pytest.mark.slow
@pytest.mark.parametrize("length", [7, 8])
def test_the_larger_tables_on_a_sample(length):
    dice, table = random.Random(length), fm.build_tree(contest(length))
    for _ in range(60):
        secret = games.random_secret(contest(length), dice)
        tree = table
        for guess, reply in (rows := play(secret, dice)):
            assert guess == tree.guess
            tree = tree[reply]
        assert tree.guess == secret
        assert len(rows) < table.worst


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "4x6", "bulls-and-cows", "5x8"])
def test_auto_plays_the_other_tables(name):
    rules, dice = fm.Rules.named(name), random.Random(4)
    table = fm.build_tree(rules)
    played = oracle.games_of(table, dice.sample(oracle.secrets(rules), 1296))
    assert Counter(oracle.histogram(played)) <= Counter(table.histogram)
    for secret in dice.sample(list(played), 30):
        solver = fm.Solver(rules)
        for guess in played[secret]:
            assert solver.suggest() == guess
            solver.record(guess, oracle.score(secret, guess))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "total", "worst"),
    [
        ("classic", 5625, 6),
        ("4x6", 5625, 6),
        ("bulls-and-cows", 26274, 7),
        ("5x8", 178_292, 7),
        ("contest-6", 6.9526 * 151_200, 9),
        ("contest-7", 7.7573 * 604_800, 9),
        ("contest-8", 8.5267 * 1_814_400, 10),
    ],
)
def test_a_rebuilt_table_is_no_worse_than_promised(name, total, worst):
    table = fm.build_tree(fm.Rules.named(name))
    assert table.total <= total
    assert table.worst <= worst
