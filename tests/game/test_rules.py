"""Rules and scores."""

import pickle
from contextlib import suppress
from dataclasses import replace
from itertools import product

import games
import numpy as np
import oracle
import pytest
from hypothesis import given, settings

import fastermind as fm
from fastermind._game.rules import game_of

DIGITS = "0123456789"


@pytest.mark.parametrize(
    ("secret", "guess", "reply"),
    [
        ("5", "5", (1, 0)),
        ("5", "6", (0, 0)),
        ("YCMB", "BMCY", (0, 4)),
        ("YYCC", "CCYY", (0, 4)),
        ("YYYC", "CYYY", (2, 2)),
        ("6111", "2266", (0, 1)),  # a symbol guessed twice but hidden once
        ("6611", "2226", (0, 1)),  # and the reverse
        ("1262", "6666", (1, 0)),  # a placed symbol is not also misplaced
        ("08152", "00000", (1, 0)),
        ("9081726354", "9081726345", (8, 2)),
    ],
)
def test_scores(secret, guess, reply):
    assert fm.score(secret, guess) == fm.score(guess, secret) == oracle.score(secret, guess) == reply


@given(games.rules(16**10), games.dice)
def test_scores_match_the_oracle(rules, dice):
    secret, guess = games.random_secret(rules, dice), games.random_guess(rules, dice)
    reply = fm.score(secret, guess)
    assert (reply.placed, reply.misplaced) == oracle.score(secret, guess)
    assert rules.score(secret, guess) == oracle.scored(rules, secret, guess)


@pytest.mark.parametrize(
    "guess", [[0, 2, 1], ("0", 2, "1"), np.array([0, 2, 1], "u1"), np.array(list("021"))]
)
def test_a_code_may_be_any_sequence(guess):
    assert fm.score("012", guess) == (1, 2)


@pytest.mark.parametrize(
    "guess",
    [
        "01",
        "",
        "0" * 11,
        [0, 1, 10],
        [0, 1, -1],
        [0, 1, 2.0],
        [0, 1, True],
        np.ones(3, bool),
        ["0", "12", "3"],
        {0, 1, 2},
        12,
    ],
)
def test_malformed_codes_are_refused(guess):
    with pytest.raises(fm.InvalidInput):
        fm.Rules(3, DIGITS).score("012", guess)


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("classic", fm.Rules(4, "RGBCMY")),
        ("bulls-and-cows", fm.Rules(4, DIGITS, distinct_secret=True, distinct_guess=True)),
        ("contest-7", fm.Rules(7, DIGITS, distinct_secret=True, unordered_reply=True)),
        (" 5X8 ", fm.Rules(5, "12345678")),
        ("3x9", fm.Rules(3, "123456789")),
        ("3x10", fm.Rules(3, DIGITS)),
        ("10x16", fm.Rules(10, DIGITS + "ABCDEF")),
        ("32x36", fm.Rules(32, DIGITS + "ABCDEFGHIJKLMNOPQRSTUVWXYZ")),
    ],
)
def test_named_games(name, rules):
    assert fm.Rules.named(name) == rules == pickle.loads(pickle.dumps(rules))


@pytest.mark.parametrize("name", ["", "chess", "0x6", "33x6", "4x0", "4x37", "contest-0", "contest-11", None])
def test_unknown_games_are_refused(name):
    with pytest.raises(fm.InvalidInput):
        fm.Rules.named(name)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((4.0, "abc"), "whole number"),
        ((4, "aba"), "differ"),
        ((4, "a b"), "visible"),
        ((4, "a\x1b"), "visible"),
        ((4, "abc", True), "cannot fill"),
        ((2, "abc", False, True), "distinct secrets"),
        ((2, "abc", "no"), "True or False"),
    ],
)
def test_impossible_rules_are_refused(arguments, cause):
    with pytest.raises(fm.InvalidInput, match=cause):
        fm.Rules(*arguments)


def test_rules_read_as_a_call():
    rules = fm.Rules(np.int8(1), ["a", "b"], distinct_secret=np.True_)
    assert repr(rules) == "Rules(1, 'ab', distinct_secret=True)"


@pytest.mark.parametrize(
    ("symbols", "options", "cause"),
    [
        ("012", {"blank": "0"}, "also one of the symbols"),
        ("012", {"blank": ""}, "one visible character"),
        ("012", {"blank": " "}, "one visible character"),
        ("012", {"blank": True}, "one visible character"),
        ("0", {"leading_zero": False}, "no secret is left"),
        ("012", {"leading_zero": "no"}, "True or False"),
        ("012", {"scoring": "jotto"}, "use standard, placed-only"),
        ("012", {"scoring": []}, "unknown scoring"),
    ],
)
def test_other_rules_that_make_no_sense(symbols, options, cause):
    with pytest.raises(fm.InvalidInput, match=cause):
        fm.Rules(2, symbols, **options)


def test_the_other_rules_are_shown_and_kept():
    rules = fm.Rules(2, "012", leading_zero=False, blank="_", scoring="each-peg")
    assert repr(rules) == "Rules(2, '012', leading_zero=False, blank='_', scoring='each-peg')"
    assert {rules, pickle.loads(pickle.dumps(rules))} == {rules}
    assert rules != replace(rules, scoring="standard")


@pytest.mark.parametrize(("secret", "guess"), [("01", "12"), ("1_", "12"), ("12", "11"), ("12", "1")])
def test_rules_score_only_their_own_codes(secret, guess):
    with pytest.raises(fm.InvalidInput):
        fm.Rules(2, "012", True, True, leading_zero=False, blank="_").score(secret, guess)


@pytest.mark.parametrize("scoring", games.SCORINGS)
@pytest.mark.parametrize("unordered", [False, True])
@pytest.mark.parametrize("length", [1, 2, 3])
def test_a_reply_is_refused_exactly_if_no_game_gives_it(scoring, unordered, length):
    rules = fm.Rules(length, "1234", unordered_reply=unordered, scoring=scoring)
    replies = {oracle.scored(rules, *pair) for pair in product(oracle.secrets(rules), repeat=2)}
    accepted = set()
    for reply in product(range(length + 1), repeat=2):
        with suppress(fm.InvalidInput):
            fm.Candidates(rules).filter("1" * length, reply)
            accepted.add(reply)
    assert accepted == replies | {reply[::-1] for reply in replies if unordered}


@pytest.mark.slow
@settings(max_examples=30)
@given(games.rules(500))
def test_spaces_are_counted_rightly(rules):
    secrets, guesses = game_of(rules).secrets, game_of(rules).guesses
    assert (secrets.count, guesses.count) == (len(oracle.secrets(rules)), len(oracle.guesses(rules)))
