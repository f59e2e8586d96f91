"""A plain branch and bound, for sets too large for the oracle's brute force. It shares no code with ours.

It knows no symmetry, and only one bound: a guess wins one game, and is followed by one guess for each reply.
"""

import math

import numpy as np
import oracle

WIN = 0


class Search:
    """A set is a tuple of indices into `codes`."""

    def __init__(self, rules, codes, candidates_only=False):
        self.guesses, self.candidates_only = oracle.guesses(rules), candidates_only
        self.everything = tuple(range(len(codes)))
        numbers = {"win": WIN}

        def number(code, guess):
            return numbers.setdefault(
                "win" if code == guess else oracle.reply(rules, code, guess), len(numbers)
            )

        self.replies = np.array([[number(code, guess) for guess in self.guesses] for code in codes])
        self.kinds = len(numbers)
        self.cells = self.replies * len(self.guesses) + np.arange(len(self.guesses))
        self.floors = np.array([self.floor(size) for size in range(len(codes) + 1)])
        self.bounds, self.solved = {}, set()
        self.won, self.totals = {}, {}

    def floor(self, size):
        total, wins = 0, 1
        while size > 0:
            total, size, wins = total + size, size - wins, wins * max(1, self.kinds - 1)
        return total

    def floors_by_guess(self, codes):
        sizes = np.bincount(self.cells[list(codes)].ravel(), minlength=self.kinds * len(self.guesses))
        sizes = sizes.reshape(self.kinds, -1)
        useful = sizes[WIN] > 0 if self.candidates_only else sizes.max(axis=0) < len(codes)
        return np.where(useful, len(codes) + self.floors[sizes[1:]].sum(axis=0), math.inf)

    def bound(self, codes, left):
        if left < min(len(codes), 2):
            return math.inf
        if len(codes) <= 2:
            return 2 * len(codes) - 1
        if (codes, left) not in self.bounds:
            self.bounds[codes, left] = float(self.floors_by_guess(codes).min())
        return self.bounds[codes, left]

    def least(self, codes, left, budget):
        """The least total, or else some number that reaches the budget."""
        bound = self.bound(codes, left)
        if bound >= budget or len(codes) <= 2 or (codes, left) in self.solved:
            return bound
        floors, best = self.floors_by_guess(codes), budget
        for guess in np.argsort(floors).tolist():
            if max(bound, floors[guess]) >= best:
                break
            best = min(best, self.play(codes, guess, left, best))
        self.bounds[codes, left] = best
        if best < budget:
            self.solved.add((codes, left))
        return best

    def play(self, codes, guess, left, budget):
        """The same, if this guess comes first."""
        parts = sorted(self.parts(codes, guess), key=len)
        costs = {part: int(self.floors[len(part)]) for part in parts}
        for part in reversed(parts):
            if len(codes) + sum(costs.values()) < budget:
                costs[part] = self.bound(part, left - 1)
        for part in parts:
            if (total := len(codes) + sum(costs.values())) < budget:
                costs[part] = self.least(part, left - 1, costs[part] + budget - total)
        return len(codes) + sum(costs.values())

    def parts(self, codes, guess):
        groups = {}
        for code, reply in zip(codes, self.replies[list(codes), guess].tolist(), strict=True):
            groups.setdefault(reply, []).append(code)
        return frozenset(tuple(part) for reply, part in groups.items() if reply != WIN)

    def splits(self, codes):
        """The different ways in which useful guesses split a set, each without the win."""
        useful = np.flatnonzero(self.floors_by_guess(codes) < math.inf).tolist()
        return {self.parts(codes, guess) for guess in useful}

    def wins(self, codes, tries):
        """The most games that can be won within the tries, with no limit on guesses."""
        if tries <= 1 or len(codes) <= tries:
            return min(tries, len(codes))
        if (codes, tries) not in self.won:
            if tries == 2:
                seen = np.sort(self.replies[list(codes)], axis=0)
                parts = 1 + (np.diff(seen, axis=0) != 0).sum(axis=0)
                most = parts[self.floors_by_guess(codes) < math.inf].max()
            else:
                most = max(self.wins_after(codes, parts, tries) for parts in self.splits(codes))
            self.won[codes, tries] = int(most)
        return self.won[codes, tries]

    def wins_after(self, codes, parts, tries):
        return len(codes) - sum(len(part) - self.wins(part, tries - 1) for part in parts)

    def least_with_most_wins(self, codes, tries):
        """The least total of the trees that win the most games within the tries."""
        if not tries or len(codes) <= 2:
            return self.least(codes, math.inf, math.inf)
        if (codes, tries) not in self.totals:
            most = self.wins(codes, tries)
            self.totals[codes, tries] = len(codes) + min(
                sum(self.least_with_most_wins(part, tries - 1) for part in parts)
                for parts in self.splits(codes)
                if self.wins_after(codes, parts, tries) == most
            )
        return self.totals[codes, tries]
