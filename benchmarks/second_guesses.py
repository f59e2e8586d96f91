"""Seeks the second guess with the fewest forfeits: python -m benchmarks.second_guesses GAME TRIES OPENING

A forfeit is a game that is not won within the tries. The search looks only at the largest part after the
opening. Each round builds a tree for each remaining guess, and the best guesses go on to a round with more
effort. A better tree may exist, so the counts are upper bounds. The game must allow repeats in a guess.
"""

import sys
from itertools import islice, product

import numpy as np

import fastermind as fm
from fastermind._trees.subtree import longer_than

ROUNDS = ((256, 0), (32, 3), (8, 5), (2, 8))  # how many guesses each round plays out, and at what effort
GUESSES_PER_BATCH = 4096


def distinct_guesses(rules, part):
    """Returns one guess for each histogram of ordered replies, with the most even splits first."""
    found, guesses = {}, product(range(len(rules.symbols)), repeat=rules.length)
    while batch := list(islice(guesses, GUESSES_PER_BATCH)):
        for guess, histogram in zip(batch, part.histograms(np.array(batch)), strict=True):
            found.setdefault(histogram.tobytes(), guess)
    spelled = ("".join(rules.symbols[index] for index in guess) for guess in found.values())
    return sorted(spelled, key=lambda guess: sum(size**2 for size in part.parts(guess).values()))


def forfeits(rules, tries, row, guess, effort):
    """Counts the forfeits of a tree that starts after the opening's row, which has used one try."""
    tree = fm.build_tree(rules, "lookahead", guess, workers=1, effort=effort, history=[row], tries=tries - 1)
    return longer_than(tries - 1, tree.histogram)


def knockout(rules, tries, opening, rounds=ROUNDS):
    """Yields each round's results, as a list of (forfeits, guess) with the fewest forfeits first."""
    everything = fm.Candidates(rules)
    sizes = everything.parts(opening)
    row = opening, max(sizes, key=sizes.get)
    guesses = distinct_guesses(rules, everything.filter(*row))
    for entrants, effort in rounds:
        results = sorted((forfeits(rules, tries, row, guess, effort), guess) for guess in guesses[:entrants])
        guesses = [guess for _, guess in results]
        yield results


if __name__ == "__main__":
    name, tries, opening = sys.argv[1:]
    for results in knockout(fm.Rules.named(name), int(tries), opening):
        leaders = ", ".join(f"{guess} leaves {count:,} forfeits" for count, guess in results[:3])
        print(f"The best of {len(results)} guesses: {leaders}.", flush=True)
