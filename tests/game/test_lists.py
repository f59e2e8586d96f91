"""Rules that come from lists of words."""

import itertools
import pickle
from dataclasses import replace

import numpy as np
import pytest

import fastermind as fm

WORDS = fm.Rules.from_list(["TEAR", "RATE", "TOOT", "RATE"], guesses=["OARS"])


def test_order_and_repeats_do_not_matter():
    again = fm.Rules.from_list({"TOOT", "RATE", "TEAR"}, np.array(["TEAR", "OARS"]))
    assert {WORDS, again, pickle.loads(pickle.dumps(WORDS))} == {WORDS}
    assert fm.Rules.from_list(["TEAR", "RATE", "TOOT", "OARS"]) != WORDS
    assert repr(WORDS) == "Rules(4, 'AEORST', words=<3 secrets and 4 guesses>)"


@pytest.mark.parametrize(("guess", "reply"), [("OARS", (0, 2)), ("ZEAL", (2, 0)), ("zeal", (2, 0))])
def test_any_word_may_be_played(guess, reply):
    assert WORDS.score("TEAR", guess) == tuple(WORDS.replies(["TEAR"], [guess])[0, 0]) == reply


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fm.Rules.from_list([]), "empty"),
        (lambda: fm.Rules.from_list("word"), "a list of words"),
        (lambda: fm.Rules.from_list(["ab", 12]), "word 2 of the secrets"),
        (lambda: fm.Rules.from_list(["ab", "a\n"]), "visible"),
        (lambda: fm.Rules.from_list(["ab"], ["ba", "abc"]), "word 2 of the guesses, 'abc', has 3 letters"),
        (lambda: fm.Rules.from_list(["a" * 33]), "1 to 32"),
        (lambda: fm.Rules.from_list(map(chr, range(48, 113))), "65 different letters, and the limit is 64"),
        (lambda: fm.Rules.from_list(map(str, range(100_000, 200_001))), "at most 100,000"),
        (lambda: fm.Rules.from_list(itertools.repeat("a")), "at most 100,000"),
        (lambda: replace(WORDS, length=5), "from the words"),
        (lambda: replace(fm.Rules.from_list(["aa", "bb"]), distinct_secret=True), "no secret is left"),
        (lambda: replace(WORDS, distinct_secret=True).score("TOOT", "TEAR"), "repeats"),
        (lambda: WORDS.score("OARS", "TEAR"), "not in this game's list"),
        (lambda: WORDS.score("TEAR", "TEARS"), "5 symbols, not 4"),
        (lambda: WORDS.score("TEAR", "TE R"), "one character, unlike 'TE'"),
        (lambda: WORDS.score("TEAR", ["T", "E", " ", "R"]), "not a symbol"),
        (lambda: WORDS.encode(["TEAR", "ZEAL"]), "row 2"),
        (lambda: fm.build_tree(WORDS), "no game on a list of words. Play it with auto"),
    ],
)
def test_what_is_refused(call, cause):
    with pytest.raises(fm.InvalidInput, match=cause):
        call()
