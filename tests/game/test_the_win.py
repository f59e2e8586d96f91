"""The win equals (length, 0), yet an unordered game never takes it for "all present, none placed"."""

import copy
import pickle
import random
from dataclasses import replace

import games
import pytest
from hypothesis import given, settings

import fastermind as fm

CONTEST = fm.Rules.named("contest-6")
AMBIGUOUS = {
    "packed": (CONTEST, "012345"),
    "shared-only": (fm.Rules(3, "1234", unordered_reply=True, scoring="shared-only"), "123"),
    "labels": (fm.Rules(3, range(1, 6), unordered_reply=True), (1, 2, 3)),
    "listed": (fm.Rules(3, games.SYMBOLS + "%", unordered_reply=True), "ZA0"),
    "counted": (replace(fm.Rules.named("5x17"), unordered_reply=True), "01234"),
    "searched": (replace(fm.Rules.named("8x12"), unordered_reply=True), "01234567"),
    "words": (replace(fm.Rules.from_list(["tea", "eat", "ate", "tee"]), unordered_reply=True), "tea"),
}
ambiguous_games = pytest.mark.parametrize(("rules", "secret"), AMBIGUOUS.values(), ids=AMBIGUOUS)


@settings(max_examples=60)
@given(games.rules(most_guesses=600), games.dice)
def test_a_filter_keeps_the_secret_and_agrees_with_the_parts(rules, dice):
    secret, codes = games.random_secret(rules, dice), fm.Candidates(rules)
    for guess in games.random_guess(rules, dice), secret, secret:
        parts = codes.parts(guess)
        assert {reply: len(codes.filter(guess, reply)) for reply in parts} == parts
        codes = codes.filter(guess, rules.score(secret, guess))
        assert secret in codes
    assert list(codes) == [secret]


@ambiguous_games
def test_only_the_win_leaves_the_secret_alone(rules, secret):
    codes, numbers = fm.Candidates(rules), (rules.length, 0)
    wins = [rules.score(secret, secret), fm.score(secret, secret), fm.score(iter(secret), iter(secret))]
    wins += [reply for reply in (codes.parts(secret) if codes.exact else ()) if reply == numbers]
    for win in [*wins, copy.deepcopy(wins[0]), pickle.loads(pickle.dumps(wins[0]))]:
        assert (win, hash(win), repr(win)) == (numbers, hash(numbers), repr(fm.Reply(*numbers)))
        assert isinstance(win, fm.Reply)
        assert list(codes.filter(secret, win)) == [secret]
    for plain in numbers, fm.Reply(*numbers), list(wins[0]):
        unplaced = codes.filter(secret, plain)
        assert secret not in unplaced
        assert unplaced == codes.filter(secret, numbers[::-1]) != codes.filter(secret, wins[0])
        assert list(unplaced.filter(secret, wins[0])) == [secret]


@ambiguous_games
def test_a_solver_keeps_the_win_through_its_history_and_its_pickle(rules, secret):
    solver = fm.Solver(rules)
    solver.record(secret, rules.score(secret, secret))
    for again in solver, fm.Solver(rules, history=solver.history), pickle.loads(pickle.dumps(solver)):
        assert (list(again.candidates), again.suggest()) == ([secret], secret)
    assert list(pickle.loads(pickle.dumps(solver.candidates))) == [secret]


def test_no_cache_takes_one_meaning_for_the_other():
    secret = [0, 1, 2, 3, 4, 5]
    for _ in range(2):
        assert fm.decodificatore([6, (secret, (6, 0))]) != secret
        assert fm.decodificatore([6, (secret, fm.score(secret, secret))]) == secret
    rules, secret = fm.Rules(3, "1234", distinct_secret=True, unordered_reply=True), "123"
    replies = (3, 0), rules.score(secret, secret)
    assert [fm.Solver(rules, history=[(secret, one)]).assess(secret).loss for one in replies] == [1, 0]


def test_a_tree_has_nothing_after_the_win():
    rules = fm.Rules(3, "1234", distinct_secret=True, unordered_reply=True)
    tree = fm.build_tree(rules, "first")
    win = rules.score(tree.guess, tree.guess)
    assert ((3, 0) in tree, win in tree) == (True, False)
    with pytest.raises(fm.InvalidInput, match="holds the win"):
        fm.build_tree(rules, history=[(tree.guess, win)])


def test_a_pickle_of_the_win_names_no_private_module():
    assert b"fastermind." not in pickle.dumps(fm.score("12", "12"))


def test_a_subtree_over_two_hidden_wins_is_for_the_candidates_of_its_history():
    rules = fm.Rules.named("contest-2")
    tree = fm.build_tree(rules, history=[("12", (2, 0)), ("21", (0, 2))])
    for one in tree, tree[0, 2], pickle.loads(pickle.dumps(tree[0, 2])):
        assert (list(one.candidates), one.guess, one.total) == (["12", "21"], "12", 3)
        assert one.candidates == fm.Solver(rules, history=one.history).candidates


@pytest.mark.slow
def test_a_hidden_win_stands_in_where_no_other_code_is_found_though_some_may_fit():
    rules, dice = replace(fm.Rules.named("32x36"), unordered_reply=True), random.Random(1)
    secret = "".join(dice.sample(rules.symbols, 32))
    guesses = ["".join(dice.choices(rules.symbols, k=32)) for _ in range(90)]
    rows = [(secret, (32, 0)), *((guess, rules.score(secret, guess)) for guess in guesses)]
    solver = fm.Solver(rules, history=rows)
    codes = solver.candidates
    assert (codes.exact, codes.size, codes.sample(5), secret in codes) == (False, 1, [secret], True)
    assert solver.suggest() == secret
    assert secret not in codes.filter(secret[0] * 32, (0, 0))
