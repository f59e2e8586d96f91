"""Scores with no rules, the quick paths beside the general ones, arrays, and sets as values."""

import inspect
import itertools
from collections import deque
from dataclasses import replace

import games
import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fastermind as fm
from fastermind._game.rules import game_of

GAME = fm.Rules.named("4x6")


@pytest.mark.parametrize(
    "form",
    [
        "{} {} {} {}",
        "{},{},{},{}",
        "{}, {}, {}, {}",
        "{},{},{},{},",
        "{}\t{}\t{}\t{}",
        " {}{}{}{}\n",
        "[{}, {}, {}, {}]",
        "({},{},{},{})",
        "[{} {} {} {}]",
        "['{}', '{}', '{}', '{}']",
        "[{}{}{}{}]",
        "{}\N{FULLWIDTH COMMA}{}\N{FULLWIDTH COMMA}{}\N{FULLWIDTH COMMA}{}",
        "{}-{}-{}-{}",
        "{} - {} - {} - {}",
        "{}|{}|{}|{}",
        "{};{};{};{}",
        "{}; {}; {}; {}",
    ],
)
def test_separators_are_not_scored(form):
    assert fm.score(form.format(*"1234"), form.format(*"1122")) == (1, 1)
    assert fm.score(form.format(*"RGBC"), form.format(*"RRGG")) == (1, 1)


@pytest.mark.parametrize(
    ("secret", "guess", "reply"),
    [
        ([10, 11, 12], [12, 11, 10], (1, 2)),
        ("10 11 12", (12, 11, 10), (1, 2)),
        ("1234", [1, 1, 2, 2], (1, 1)),
        ("1 2 3 4", "1122", (1, 1)),
        ("red green", ["green", "blue"], (0, 1)),
        ([None, (1, 2), 2.0, -1], [(1, 2), None, 2, 2**70], (1, 2)),
        ([65, 97], "Aa", (0, 0)),
        (["01", "1"], [1, 1], (1, 0)),
        ("12345", "1-3-2", (2, 1)),  # the dashes are blanks
        ("red-green-blue", "red-blue-green", (1, 2)),
        ("co-op", "re-do", (1, 1)),
        ("(a-b)", "(b-a)", (3, 2)),
        ("1,,,2", "2,,,1", (3, 2)),
        ("é#é", "#éé", (1, 2)),
        ("ab" * 500, "ba" * 500, (0, 1000)),
        (range(40), np.arange(40)[::-1], (0, 40)),
    ],
)
def test_any_items_are_scored(secret, guess, reply):
    assert fm.score(secret, guess) == fm.score(guess, secret) == reply


@pytest.mark.parametrize(
    ("secret", "guess", "cause"),
    [
        ("1 2 3 4", "1234567", "have 4 and 7 symbols"),
        ("1,2,3", "12345", "have 3 and 5 symbols"),
        ([], [], "at least 1"),
        ([[1]], [[1]], "hashable"),
        ({1, 2}, [1, 2], "sequence"),
        (b"12", "12", "sequence"),
        (itertools.count(), [1], "must be a list"),
    ],
)
def test_what_cannot_be_scored(secret, guess, cause):
    with pytest.raises(fm.InvalidInput, match=cause):
        fm.score(secret, guess)


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except fm.InvalidInput:
        return "refused"


PEGS = st.sampled_from([0, 1, 2, 10, 48, -1, -97, 2**64, True, 1.0, "0", "1", "2", "a", "A", "_", "é", "10"])
CODES = st.lists(PEGS, min_size=1, max_size=3)


@pytest.mark.slow
@settings(max_examples=200)
@given(CODES, CODES)
def test_quick_scores_are_the_general_ones(secret, guess):
    """A deque is too unusual for the compiled path."""
    assert outcome(fm.score, secret, tuple(guess)) == outcome(fm.score, deque(secret), deque(guess))


@pytest.mark.parametrize(
    "rules",
    [
        fm.Rules(2, "01aé", True, True, leading_zero=False, blank="_"),
        fm.Rules(2, "10A", scoring="each-peg", unordered_reply=True),
        fm.Rules(2, [10, 0, "a"], distinct_secret=True, leading_zero=False, blank=1),
        fm.Rules.from_list(["a1", "0a"], ["22"]),
    ],
)
def test_quick_reading_accepts_what_the_general_one_does(rules):
    pegs = [0, 1, 10, True, 1.0, "0", "1", "a", "A", "_", "é", "10"]
    fixed = rules.decode([[2, 0] if rules.words is None else [3, 1]])[0]
    for code in itertools.product(pegs, repeat=2):
        are_characters = rules.symbols == str(rules.symbols) and all(len(str(peg)) == 1 for peg in code)
        for form in [code, list(code)] + ["".join(map(str, code))] * are_characters:
            assert outcome(rules.score, form, fixed) == outcome(rules.score, deque(code), deque(fixed))
            assert outcome(rules.score, fixed, form) == outcome(rules.score, deque(fixed), deque(code))


@pytest.mark.parametrize("reply", [(True, 1), (1.0, 1), (3, 1), (1, 1, 0), (-1, 2), "11", {1, 2}])
def test_the_quick_path_lets_no_bad_reply_through(reply):
    with pytest.raises(fm.InvalidInput):
        fm.Candidates(GAME).filter("1123", reply)


@pytest.mark.parametrize("name", fm.__all__)
def test_public_names_can_be_inspected(name):
    thing = getattr(fm, name)
    assert thing.__doc__
    if name != "backend":  # which is compiled
        assert f" {name}" in inspect.getsource(thing)
    members = vars(thing).items() if isinstance(thing, type) else ()
    own = [member for member, value in members if not member.startswith("_") and hasattr(value, "__get__")]
    assert [member for member in own if not getattr(thing, member).__doc__] == []


LARGE = [
    fm.Rules.named("32x36"),
    replace(fm.Rules.named("32x2"), scoring="each-peg", blank="_"),
    replace(fm.Rules.named("20x36"), distinct_secret=True, scoring="shared-only", blank="_"),
]


@pytest.mark.slow
@settings(max_examples=25)
@given(games.rules(16**10) | st.sampled_from(LARGE), games.dice)
def test_replies_match_the_oracle(rules, dice):
    secrets = [games.random_secret(rules, dice) for _ in range(3)]
    guesses = [games.random_guess(rules, dice) for _ in range(dice.choice([0, 1, 40, 260]))] + secrets[:1]
    expected = [[list(oracle.scored(rules, secret, guess)) for guess in guesses] for secret in secrets]
    table = rules.replies(secrets, guesses)
    assert (table.dtype, table.tolist()) == (np.uint8, expected)
    assert rules.replies(rules.encode(secrets), rules.encode(guesses).astype(int)).tolist() == expected
    assert [[list(rules.score(secret, guess)) for guess in guesses] for secret in secrets] == expected
    assert rules.decode(rules.encode(guesses)) == guesses


def test_encode_and_decode():
    codes = fm.Candidates(GAME)
    assert GAME.encode(["1123", [6, 5, 4, 3]]).tolist() == [[0, 0, 1, 2], [5, 4, 3, 2]]
    assert np.array_equal(GAME.encode(codes), codes.to_numpy())
    assert GAME.decode(codes.to_numpy()[::-7]) == codes[::-7]
    assert (GAME.encode([]).shape, GAME.decode([]), GAME.replies([], ["1111"]).shape) == (
        (0, 4),
        [],
        (0, 1, 2),
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: GAME.encode("1123"), "not the one string"),
        (lambda: GAME.encode(["1123", "1127"]), "row 2 of the codes: '7'"),
        (lambda: GAME.decode([0, 0, 1, 2]), r"an \(n, 4\) array"),
        (lambda: GAME.decode([[0, 0, 1, 2], [0, 0, 1, 256]]), "row 2.*outside 0 to 5"),
        (lambda: GAME.replies(["1111"], np.array([[1, 2, 5, 6]])), "holds symbol indices"),
        (lambda: replace(GAME, blank="_").replies(np.array([[0, 0, 0, 6]]), ["1111"]), "outside 0 to 5"),
        (lambda: replace(GAME, blank="_").replies(["111_"], ["1111"]), "row 1 of the secrets"),
    ],
)
def test_bad_arrays_are_refused(call, cause):
    with pytest.raises(fm.InvalidInput, match=cause):
        call()


@pytest.mark.parametrize(("game", "rank"), [("4x6", 8), ("classic", 8), ("2x12", -1)])
def test_a_row_of_indices_that_is_taken_for_a_code_is_explained(game, rank):
    codes = fm.Candidates(fm.Rules.named(game))
    with pytest.raises(fm.InvalidInput, match=r"to_numpy.*decode"):
        codes.filter(codes.to_numpy()[rank], (0, 0))


@pytest.mark.parametrize(("game", "code"), [("4x6", [1, 2, 3, 7]), ("bulls-and-cows", [1, 1, 2, 3])])
def test_other_mistakes_are_not_blamed_on_indices(game, code):
    with pytest.raises(fm.InvalidInput) as caught:
        fm.Candidates(fm.Rules.named(game)).filter(code, (0, 0))
    assert "indices" not in str(caught.value)


def test_candidates_are_equal_when_their_rules_and_codes_are():
    start = fm.Candidates(GAME)
    one = start.filter("1111", (0, 0)).filter("2222", (0, 0))
    same = [start.filter("1122", (0, 0)), start.filter("2222", (0, 0)).filter("1111", (0, 0))]
    assert {one, *same} == {one}
    assert one != start.filter("1133", (0, 0))  # of the same size
    assert one != fm.Candidates(replace(GAME, blank="_")).filter("1122", (0, 0))
    assert one != list(one)
    assert {one.filter("1111", (1, 0))} == {one.filter("2222", (2, 0))}  # both empty


def test_a_sample_is_different_codes_that_fit():
    codes = fm.Candidates(GAME).filter("1123", (1, 1))
    assert (codes.exact, codes.size) == (True, 230)
    assert sorted(codes.sample(1000)) == list(codes)
    assert codes.sample(5) == codes.sample(5, seed=0) != codes.sample(5, seed=1)
    assert codes.sample(0) == codes.filter("1123", (0, 0)).sample(3) == []
    assert len({code for seed in range(200) for code in codes.sample(10, seed)}) == 230


@pytest.mark.parametrize("rules", [GAME, replace(GAME, unordered_reply=True, scoring="each-peg")])
def test_the_columns_of_a_strategy_function_can_be_looked_up(rules):
    column = rules.parts.index((1, 1))
    best = fm.Solver(rules, lambda sizes: -sizes[:, column]).suggest()
    codes = fm.Candidates(rules)
    assert rules.parts[0] == (4, 0)
    assert codes.parts(best)[1, 1] == max(codes.parts(guess).get((1, 1), 0) for guess in codes[:300])


def test_a_solver_may_start_after_a_history():
    rows = [("1123", (1, 1)), ("1425", [0, 2])]
    solver, recorded = fm.Solver(GAME, history=iter(rows)), games.solver_after(rows, GAME)
    assert (solver.history, solver.candidates) == (recorded.history, recorded.candidates)
    assert solver.suggest() == recorded.suggest()
    solver.undo()
    assert solver.suggest() == fm.build_tree(GAME)[1, 1].guess
    with pytest.raises(fm.InvalidInput, match="row 3"):
        fm.Solver(GAME, history=[*rows, ("11", (0, 0))])
    with pytest.raises(fm.InconsistentHistory) as caught:
        fm.Solver(GAME, history=[("1111", (1, 0)), ("1111", (2, 0)), ("1111", (2, 0))])
    assert caught.value.suspects == [1]


def test_a_solver_follows_its_table_through_rows_that_it_was_not_asked_for():
    table = fm.build_tree(GAME)
    for first in table:
        for second in table[first]:
            rows = [(table.guess, first), (table[first].guess, second)]
            assert games.solver_after(rows, GAME).suggest() == table[first][second].guess


@pytest.mark.parametrize(
    "rules", [fm.Rules.named("4x6"), fm.Rules(4, range(1, 20)), fm.Rules(4, "0132")], ids=str
)
def test_a_row_of_indices_is_never_read_as_another_code(rules):
    row = np.array([1, 2, 3, 1], dtype=np.uint8)
    code, codes = rules.decode([row])[0], fm.Candidates(rules)
    for call in (
        lambda: rules.score(code, row),
        lambda: rules.score(row, code),
        lambda: rules.encode([row]),
        lambda: rules.replies([row], [code]),
        lambda: codes.filter(row, (1, 0)),
        lambda: row in codes,
        lambda: fm.Solver(rules).record(row, (1, 0)),
        lambda: fm.Solver(rules).assess(row),
        lambda: fm.evaluate(rules, lambda *_: row),
    ):
        with pytest.raises(fm.InvalidInput, match=r"uint8 array.*rules\.decode"):
            call()
    assert rules.score([1, 2, 3, 1], row.tolist()) == rules.score([1, 2, 3, 1], row.astype(int)) == (4, 0)


@pytest.mark.parametrize("rules", [fm.Rules.named("bulls-and-cows"), fm.Rules(4, range(12))], ids=str)
def test_a_row_is_a_code_where_each_digit_is_its_own_index(rules):
    assert rules.score([2, 3, 4, 5], rules.encode([[2, 3, 4, 5]])[0]) == (4, 0)


@pytest.mark.parametrize("code", ["12é", "1€", "123é", "123\ud800", "123", "12345", "123\0"], ids=ascii)
def test_a_string_is_read_by_its_characters_and_not_by_its_bytes(code):
    with pytest.raises(fm.InvalidInput):
        GAME.score(code, "1123")
    with pytest.raises(fm.InvalidInput):
        GAME.score("1123", code)


def test_an_error_in_a_caller_s_code_is_raised_and_the_code_is_read_only_once():
    def pegs():
        yield 1
        raise AttributeError("a fault of the caller")

    for rules in (GAME, fm.Rules(4, "123456")):
        with pytest.raises(AttributeError, match="a fault of the caller"):
            rules.score(pegs(), "1123")


def test_a_first_score_survives_another_thread_that_builds_the_game():
    class Overtaken(fm.Rules):
        def __getattr__(self, name):
            """Sets the game just after the search for it has failed, as another thread may."""
            object.__setattr__(self, "_game", game_of(GAME))
            raise AttributeError(name)

    assert Overtaken(4, "123456").score("1123", "1132") == (2, 2)
