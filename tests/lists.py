"""Seeded lists of words for the tests of the listed engine."""

from dataclasses import replace
from random import Random

import fastermind as fm

SCORINGS = ("standard", "placed-only", "shared-only", "each-peg", "per-position")


def random_list(seed, count, length, letters, scoring="standard", *, others=0, varied=None, **rules):
    """Returns a game of `count` secrets and so many `others` to guess. Only `varied` positions differ."""
    dice, words = Random(seed), {}
    stem, places = dice.choices(letters, k=length), dice.sample(range(length), varied or length)
    assert count + others <= len(letters) ** len(places), "there are not so many words"
    while len(words) < count + others:
        words["".join(dice.choice(letters) if at in places else stem[at] for at in range(length))] = None
    return replace(fm.Rules.from_list(list(words)[:count], list(words), scoring), **rules)
