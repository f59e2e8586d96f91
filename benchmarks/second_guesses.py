"""Seeks the second guess with the fewest forfeits: python -m benchmarks.second_guesses GAME TRIES OPENING

A forfeit is a game that is not won within the tries. The search looks only at the largest part after the
opening. It holds a knockout, in which each round plays fewer guesses out with more effort. It proves nothing.
"""

import sys
from itertools import islice, product

import numpy as np

import fastermind as fm

ROUNDS = ((256, 0), (32, 3), (8, 5), (2, 8))  # how many guesses each round plays out, and at what effort
BATCH = 4096  # guesses


def distinct_guesses(rules, part):
    """Returns one guess for each way to split the part, with the most even splits first.

    Two guesses count as splitting the part in the same way if their histograms are equal.
    """
    found, guesses = {}, product(range(len(rules.symbols)), repeat=rules.length)
    while batch := list(islice(guesses, BATCH)):
        for guess, histogram in zip(batch, part.histograms(np.array(batch)), strict=True):
            found.setdefault(histogram.tobytes(), guess)
    spelled = ("".join(rules.symbols[index] for index in guess) for guess in found.values())
    return sorted(spelled, key=lambda guess: sum(size**2 for size in part.parts(guess).values()))


def forfeits(rules, tries, row, guess, effort):
    tree = fm.build_tree(rules, "lookahead", guess, workers=1, effort=effort, history=[row], tries=tries - 1)
    return sum(games for length, games in tree.histogram.items() if 1 + length > tries)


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
        leaders = ", ".join(f"{guess} leaves {count:,}" for count, guess in results[:8])
        print(f"The best of {len(results)} guesses: {leaders}.", flush=True)
