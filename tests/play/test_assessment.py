"""Solver.assess and review."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from random import Random

import games
import oracle
import pytest
from hypothesis import given, settings
from insides import position_after, root_of

import fastermind as fm
from fastermind._engines.packed import searches as packed_searches
from fastermind._engines.packed.engine import PackedEngine
from fastermind._engines.wide import search as wide_searches
from fastermind._play.assessment import estimated, keeping, proved

SMALL = fm.Rules.named("4x6")
BULLS = fm.Rules.named("bulls-and-cows")
FIGURES = ("could_win", "contradicts", "bits", "best_bits", "expected", "best", "loss", "exact")


def figures(move):
    return [getattr(move, name) for name in FIGURES]


def forget():
    proved._provers_of.cache_clear()
    keeping._results.clear()


@pytest.fixture
def tune(monkeypatch):
    """Changes one of the proof's limits, for this test alone."""

    def tune(**limits):
        for name, value in limits.items():
            monkeypatch.setattr(proved, name, value)
        forget()

    yield tune
    forget()


def random_game(rules, rows, dice):
    secret = games.random_secret(rules, dice)
    return [games.random_row(rules, secret, dice) for _ in range(rows)]


def solver_with(low, high, rules, dice):
    """After random rows that leave from `low` to `high` candidates."""
    while True:
        solver, secret = fm.Solver(rules), games.random_secret(rules, dice)
        while solver.candidates.size > high:
            solver.record(*games.random_row(rules, secret, dice))
        if solver.candidates.size >= low:
            return solver


def positions(tree, history=()):
    solver = fm.Solver(tree.rules, history=history)
    yield solver, tree.guess
    for reply in solver.candidates.parts(tree.guess).keys() - {(tree.rules.length, 0)}:
        yield from positions(tree[reply], (*history, (tree.guess, reply)))


def test_the_guess_that_leaves_fewest_codes_is_not_the_best():
    solver = fm.Solver(SMALL, history=[("1123", (2, 0))])
    move = solver.assess("1415")
    assert (move.expected, move.loss, move.exact) == (343 / 105, 3 / 105, True)
    assert solver.assess(move.best).expected == solver.assess("1245").expected == 340 / 105
    assert len(solver.history) == 1


@pytest.mark.parametrize(("strategy", "excess"), [("minimax", 176), ("first", 7471 - 5625), ("optimal", 0)])
def test_losses_add_up_to_a_tree_s_excess(strategy, excess):
    tree = fm.build_tree(SMALL, strategy, workers=1)
    moves = [(len(solver.candidates), solver.assess(guess)) for solver, guess in positions(tree)]
    assert all(move.exact for _, move in moves)
    assert math.fsum(count * move.loss for count, move in moves) == pytest.approx(excess, abs=1e-9)


@pytest.mark.slow
@settings(max_examples=40)
@given(games.rules(most_guesses=100, most_symbols=5), games.dice)
def test_every_figure_agrees_with_the_oracle(rules, dice):
    history = games.history_leaving(24 if dice.random() < 0.15 else 9, rules, dice)
    codes, guess = oracle.fitting(rules, history), games.random_guess(rules, dice)
    move = fm.Solver(rules, history=history).assess(guess)

    def total(opening):
        parts = [part for part in oracle.parts(rules, codes, opening).values() if part != [opening]]
        return len(codes) + sum(oracle.least_total(rules, part) for part in parts)

    def bits(guess):
        shares = [size / len(codes) for size in oracle.sizes(rules, codes, guess).values()]
        return -sum(share * math.log2(share) for share in shares)

    least = oracle.least_total(rules, codes)
    assert move.exact
    assert move.expected == total(guess) / len(codes)
    assert move.loss == max(total(guess) - least, 0) / len(codes)
    assert move.best in oracle.guesses(rules)
    assert total(move.best) == least
    assert move.bits == pytest.approx(bits(guess))
    assert move.best_bits == pytest.approx(max(map(bits, [guess, *oracle.guesses(rules)])))
    assert move.could_win == (guess in codes)
    if move.could_win:
        assert move.contradicts == []
    elif guess in oracle.secrets(rules):
        others = [at for at, row in enumerate(history, 1) if guess not in oracle.fitting(rules, [row])]
        assert move.contradicts == others or rules.unordered_reply
        assert set(move.contradicts) >= set(others)
        assert move.contradicts


def test_the_rows_that_a_guess_contradicts():
    history = [("1122", (1, 0)), ("1122", (1, 0)), ("1344", (0, 1)), ("3526", (1, 2))]
    assert fm.Solver(SMALL, history=history).assess("2222").contradicts == [1, 2, 3, 4]
    assert fm.Solver(SMALL, history=history).assess("1555").contradicts == [3, 4]
    played = fm.Solver(fm.Rules.named("contest-6"), history=[("012345", (6, 0))])
    assert played.assess("012345").contradicts == [1]
    holed = fm.Solver(replace(SMALL, blank="_"), history=[("1___", (1, 0))]).assess("1___")
    assert (holed.could_win, holed.contradicts) == (False, [])


def test_a_guess_that_is_never_suggested_may_beat_the_best_and_loses_nothing():
    solver = fm.Solver(fm.Rules(4, "012", leading_zero=False), history=[("2111", (0, 2))])
    move = solver.assess("0012")
    assert (move.expected, move.loss, solver.assess(move.best).expected) == (2, 0, 15 / 7)


def test_a_guess_that_tells_nothing_loses_one():
    solver = fm.Solver(SMALL, history=[("1122", (0, 1))])
    assert (solver.assess("1122").loss, solver.assess("1122").bits) == (1, 0)


@pytest.mark.parametrize(
    ("rules", "row", "guess"),
    [
        (fm.Rules.named("8x12"), ("00112233", (1, 1)), "00112233"),
        (fm.Rules.named("8x12"), ("00112233", (0, 0)), "33221100"),
        (fm.Rules.named("contest-6"), ("012345", (1, 2)), "012345"),
        (fm.Rules.named("5x8"), ("11223", (0, 0)), "32121"),
        (fm.Rules.named("11x2"), ("11111122222", (5, 4)), "11111122222"),
        (fm.Rules(7, "1234567", scoring="shared-only"), ("1234567", (0, 7)), "1234567"),
    ],
    ids=str,
)
def test_an_estimate_of_a_guess_that_tells_nothing_is_exactly_one(rules, row, guess):
    solver = fm.Solver(rules, history=[row])
    move = solver.assess(guess)
    assert (move.exact, move.loss) == (False, 1)
    assert move.expected == pytest.approx(solver.assess(move.best).expected + 1)


def test_no_estimate_is_above_guessing_the_candidates_in_turn():
    solver = fm.Solver(fm.Rules(7, "1234567", scoring="shared-only"), history=[("1234567", (0, 7))])
    assert [solver.assess(guess).expected for guess in ("7654321", "1111111")] == [2520, 2521]


def test_a_candidate_that_the_search_missed_is_no_sure_win():
    rules, dice = fm.Rules.named("32x3"), Random(1)
    secret, *guesses = ("".join(dice.choices("123", k=32)) for _ in range(13))
    solver = fm.Solver(rules, history=[(guess, rules.score(secret, guess)) for guess in guesses])
    assert (solver.candidates.size, secret in solver.candidates.sample(5)) == (1, False)
    assert solver.assess(secret).expected == 1.5


def test_even_a_wild_estimate_is_held_to_what_is_certain(monkeypatch):
    monkeypatch.setattr(estimated, "_estimates", lambda *_: (9e9, 8e9))
    solver = fm.Solver(fm.Rules.named("11x2"), history=[("11111111111", (10, 0))])
    moves = map(solver.assess, ("11111111112", "11111222222"))
    assert [(move.expected, move.loss) for move in moves] == [(6, 0), (7, 1)]


@pytest.mark.slow
def test_a_small_position_that_is_hard_to_prove_gets_an_estimate():
    rules = fm.Rules(4, "0123456789AB", scoring="placed-only")
    solver = fm.Solver(rules, history=[("313B", (3, 0)), ("3A33", (2, 0))])
    move = solver.assess("1678")
    assert (len(solver.candidates), move.exact) == (20, False)
    assert 0 < move.loss < 1


@pytest.mark.parametrize(
    ("rules", "module"),
    [(fm.Rules.named("4x9"), packed_searches), (fm.Rules.named("12x2"), wide_searches)],
    ids=["packed", "wide"],
)
def test_the_most_bits_are_found_on_a_sample_where_ranking_is_dear(monkeypatch, rules, module):
    rows = [("12" * (rules.length // 2), (0, 1) if rules.length == 4 else (6, 6))]
    truth = fm.Solver(rules, "entropy", history=rows).rank(1)[0].score
    monkeypatch.setattr(module, "_MOST_SCORES", 300 * len(fm.Candidates(rules)))
    for kind in packed_searches.PackedSearch, wide_searches.WideSearch:
        monkeypatch.setattr(kind, "best", lambda *_: pytest.fail("every guess is ranked on every candidate"))
    assert fm.Solver(rules, history=rows).assess(rows[0][0]).best_bits == pytest.approx(truth)


def test_a_figure_is_worked_out_only_when_it_is_read(monkeypatch):
    monkeypatch.delattr(proved, "totals")
    solver = fm.Solver(SMALL)
    move = solver.assess("1123")
    solver.record("1111", (0, 0))
    assert (move.could_win, move.contradicts, round(move.best_bits, 3)) == (True, [], 3.057)
    assert repr(move) == "<Assessment of '1123' after 0 rows>"
    monkeypatch.undo()
    assert move.expected == 5625 / 1296


@pytest.mark.slow
@pytest.mark.parametrize(("name", "most"), [("5x8", 100), ("bulls-and-cows", 100), ("classic", 1296)])
def test_what_is_promised_needs_no_budget(tune, name, most):
    tune(BUDGET=0)
    rules, dice = fm.Rules.named(name), Random(1)
    assert solver_with(0.9 * most, most, rules, dice).assess(games.random_guess(rules, dice)).exact


@pytest.mark.slow
def test_no_answer_depends_on_earlier_calls_or_on_the_memo(tune):
    dice = Random(2)
    played = [(SMALL, random_game(SMALL, 4, dice)) for _ in range(30)]
    played += [
        (rules, random_game(rules, 3, dice)) for rules in [BULLS, replace(SMALL, scoring="each-peg")] * 3
    ]

    def answers(rules, history):
        return list(map(figures, fm.review(rules, history)))

    tune(BUDGET=1)
    cold = []
    for game in played:
        forget()
        cold.append(answers(*game))
    assert {row[-1] for game in cold for row in game} == {True, False}
    assert [answers(*game) for game in reversed(played)] == cold[::-1]
    tune(MEMO_BYTES=1 << 12)
    assert [answers(*game) for game in played[:30]] == cold[:30]


def test_an_earlier_proof_does_not_stretch_the_budget(tune, monkeypatch):
    rules = fm.Rules.named("4x7")

    def least_total():
        position = position_after(rules)
        provers = proved._provers_of(position.engine)
        return proved._within_budget(provers, position, lambda exact: exact.bound(root_of(position), 20_000))

    tune(BUDGET=1000)
    assert least_total() == 11228
    monkeypatch.setattr(proved, "BUDGET", 1)
    assert least_total() is None


def test_threads_get_the_same_answers():
    dice = Random(3)
    played = [random_game(SMALL, 4, dice) for _ in range(60)]

    def answers(history):
        return list(map(figures, fm.review(SMALL, history)))

    alone = list(map(answers, played))
    forget()
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(answers, played)) == alone


@pytest.mark.slow
@pytest.mark.parametrize(
    ("played_out", "tolerance"), [(10_000, 0.04), (60, 0.12)], ids=["played", "by sizes"]
)
def test_an_estimate_is_marked_and_near_the_truth(tune, monkeypatch, played_out, tolerance):
    dice = Random(4)
    asked = [(solver_with(100, 700, SMALL, dice), games.random_guess(SMALL, dice)) for _ in range(15)]
    truths = [solver.assess(guess).loss for solver, guess in asked]
    tune(MOST_CANDIDATES=0)
    monkeypatch.setattr(PackedEngine, "can_play_every_game", lambda _, position: len(position) <= played_out)
    for (solver, guess), truth in zip(asked, truths, strict=True):
        move = solver.assess(guess)
        assert not move.exact
        assert move.loss == pytest.approx(truth, abs=tolerance)
        assert solver.assess(move.best).expected == pytest.approx(move.expected - move.loss)
        assert solver.assess(move.best).loss == 0


def test_an_estimate_finds_no_fault_with_a_proved_table_or_its_mirror_images(tune):
    tune(BUDGET=0)
    first = fm.Solver(BULLS).assess("7358")
    assert (first.loss, first.expected) == (0, 26274 / 5040)
    opening = fm.Solver(BULLS).suggest()
    for reply in (0, 1), (0, 2), (1, 0):
        solver = fm.Solver(BULLS, history=[(opening, reply)])
        guess = solver.suggest()
        mirrored = guess.translate(str.maketrans("456789", "987654"))
        assert [(move.loss, move.exact) for move in map(solver.assess, (guess, mirrored))] == [(0, False)] * 2


def test_mirror_images_get_the_same_estimate(tune):
    tune(MOST_CANDIDATES=0)
    assert {fm.Solver(SMALL).assess(guess).expected for guess in ("1123", "6545", "3414", "5226")} == {
        5625 / 1296
    }


def test_the_rate_of_later_guesses_is_measured():
    """The opening tells far less here than later guesses do."""
    rules = replace(fm.Rules.named("4x8"), scoring="placed-only")
    tree = fm.build_tree(rules, workers=1)
    assert fm.Solver(rules).assess(tree.guess).expected == pytest.approx(tree.mean, abs=0.4)


@pytest.mark.slow
def test_guesses_that_only_ask_for_a_digit_are_not_flattered():
    """Their parts take longer than others of the same size. The truth is `auto` on every secret."""
    rules, errors = fm.Rules.named("contest-6"), []
    rows = [(digit * 6, oracle.score("724165", digit * 6)) for digit in "01234567"]
    for played in range(4, len(rows)):
        move = fm.Solver(rules, history=rows[:played]).assess(rows[played][0])
        own, least = (
            fm.build_tree(rules, "lookahead", effort=0, history=rows[:played], opening=guess, workers=1).mean
            for guess in (move.guess, move.best)
        )
        assert move.expected == pytest.approx(own, abs=0.2)
        errors.append(move.loss - (own - least))
    assert abs(sum(errors) / len(errors)) < 0.08


def test_the_solver_s_own_guess_loses_nothing():
    dice = Random(6)
    for solver in [solver_with(6, 14, fm.Rules.named("contest-8"), dice) for _ in range(5)]:
        assert solver.assess(solver.suggest()).loss == 0


def test_the_last_guess_of_a_game_with_too_many_guesses_is_plain():
    solver = solver_with(1, 1, fm.Rules.named("contest-8"), Random(5))
    right, wrong = solver.assess(solver.candidates[0]), solver.assess("00000000")
    assert [(move.expected, move.loss, move.exact) for move in (right, wrong)] == [(1, 0, True), (2, 1, True)]


def test_orderings_that_replies_cannot_tell_apart_are_counted():
    move = fm.Solver(replace(fm.Rules.named("contest-6"), scoring="shared-only")).assess("012345")
    assert move.expected == pytest.approx(math.factorial(6) / 2, rel=0.1)


def test_a_review_assesses_each_row_before_its_reply():
    history = [("1122", (1, 0)), ("1344", (0, 1)), ("3526", (1, 2)), ("1462", (1, 1)), ("3632", (4, 0))]
    moves = fm.review(SMALL, iter(history))
    for at, move in enumerate(pickle.loads(pickle.dumps(moves))):
        assert figures(move) == figures(fm.Solver(SMALL, history=history[:at]).assess(history[at][0]))
    assert fm.review(SMALL, []) == []


@pytest.mark.parametrize(
    "rules", [SMALL, replace(SMALL, scoring="shared-only"), fm.Rules(4, range(1, 20))], ids=str
)
def test_a_review_ends_with_the_win(rules):
    guesses = [(1, 1, 2, 2), (3, 6, 3, 2), (1, 3, 4, 4), (3, 6, 3, 2)]
    history = [(guess, tuple(rules.score(guesses[1], guess))) for guess in guesses]
    assert len(fm.review(rules, history)) == 2
    with pytest.raises(fm.InconsistentHistory):
        fm.review(rules, [*history, (guesses[0], (4, 0))])


def test_a_review_of_unordered_replies_goes_on_unless_the_reply_was_the_win():
    rules = fm.Rules(3, "1234", distinct_secret=True, unordered_reply=True)
    unplaced = [("123", (3, 0)), ("112", (0, 2))]
    assert len(fm.review(rules, unplaced)) == 2
    assert len(fm.review(rules, [("123", rules.score("123", "123")), ("112", (1, 1))])) == 1
    only_the_win_fits = [("123", (3, 0)), ("112", (1, 1)), ("133", (2, 0)), ("121", (2, 0)), ("423", (2, 0))]
    assert oracle.fitting(rules, only_the_win_fits) == ["123"]
    assert len(fm.review(rules, only_the_win_fits)) == 1


def test_an_assessment_keeps_its_rows_when_the_solver_moves_on():
    solver = fm.Solver(SMALL, history=[("1122", (1, 0))])
    move = solver.assess("3333")
    solver.record("3344", (0, 0))
    solver.undo()
    solver.undo()
    solver.record("3333", (0, 0))
    assert (move.contradicts, pickle.loads(pickle.dumps(move)).contradicts) == ([1], [1])


def test_bad_input_is_refused():
    with pytest.raises(fm.InvalidInput, match="'7'"):
        fm.Solver(SMALL).assess("1237")
    with pytest.raises(fm.InvalidInput, match="row 2"):
        fm.review(SMALL, [("1122", (1, 0)), ("1122", (3, 1))])
    with pytest.raises(fm.InconsistentHistory, match="check row 1 or 2"):
        fm.review(SMALL, [("1122", (1, 0)), ("1122", (0, 1))])


def test_labels_change_nothing_but_the_names():
    move = fm.Solver(fm.Rules(4, range(11, 17)), history=[([11, 11, 12, 13], (2, 0))]).assess("11 14 11 15")
    plain = fm.Solver(SMALL, history=[("1123", (2, 0))]).assess("1415")
    assert (move.guess, move.loss) == ((11, 14, 11, 15), plain.loss)
    assert move.best == tuple(10 + int(digit) for digit in plain.best)


@pytest.mark.slow
def test_a_large_game_gets_an_estimate():
    solver = fm.Solver(fm.Rules.named("8x12"), history=[("00112233", (1, 1))])
    poor, good = solver.assess("00000000"), solver.assess(solver.suggest())
    assert (poor.exact, poor.could_win, poor.contradicts, good.loss) == (False, False, [1], 0)
    assert 0.4 < poor.loss < 1
    assert 6.5 < good.expected < 8.5
    assert poor.bits < 2 < good.bits <= good.best_bits


def test_a_list_is_assessed_as_the_same_game_is_when_packed():
    rules = fm.Rules.from_list(map("".join, product("abcd", repeat=3)))
    move, truth = fm.Solver(rules).assess("aaa"), fm.Solver(fm.Rules(3, "abcd")).assess("aaa")
    assert (move.exact, truth.exact) == (True, True)
    assert (move.bits, move.best_bits) == (truth.bits, truth.best_bits)
    assert (move.expected, move.loss) == (truth.expected, truth.loss)
