"""Forecasting how many guesses a game still needs, from the sizes of a guess's parts, in any engine."""

import math
from collections.abc import Callable, Mapping

from .._base.caching import LazyAttribute
from .._engines.interface import AnyPosition
from .._game.feedback import Reply
from .._game.game import game_of
from .._game.orderings import count_orderings

_SAMPLE = 64  # secrets whose orderings are counted


class Forecast:
    """The mean number of guesses that finish the games of one position, the next guess included."""

    def __init__(self, position: AnyPosition) -> None:
        self._position = position
        self._secrets, _, self._feedback = game_of(position.rules)

    def typical(self, parts: Mapping[Reply, int]) -> float:
        """The mean for a guess with these parts, if each part takes as long as is usual for its size."""
        return self._mean(parts, self._typical_length)

    def at_rate(self, parts: Mapping[Reply, int], rate: float) -> float:
        """The mean if each later guess tells `rate` bits until two codes are left, which take 1.5 more."""
        return self._mean(parts, lambda size: 1.5 + math.log2(size / 2) / rate)

    @LazyAttribute
    def wait_for_the_ordering(self) -> float:
        """The mean guesses spent on a secret's other orderings, where only a win tells them apart.

        A list of words has too few orderings to count.
        """
        if not self._feedback.orderless or self._secrets.words is not None:
            return 0.0
        position = self._position
        orderings = [min(count_orderings(code), position.size) for code in position.sample(_SAMPLE, 0)]
        return (sum(orderings) / len(orderings) - 1) / 2 if orderings else 0.0

    def _mean(self, parts: Mapping[Reply, int], length_of: Callable[[int], float]) -> float:
        """No part is done sooner than within two guesses, or later than by guessing its codes in turn."""
        later = math.fsum(
            size * min(max(length_of(size) + self.wait_for_the_ordering, 2 - 1 / size), (size + 1) / 2)
            for reply, size in parts.items()
            if reply != self._feedback.win
        )
        return 1 + later / sum(parts.values())

    def _typical_length(self, size: int) -> float:
        """The curve that steers the engines' rankings, as ranking/costs.pyx works it out in integers."""
        lengths, doublings = self._feedback.typical_lengths, math.log2(size)
        knot = min(int(doublings), len(lengths) - 2)
        fitted = (lengths[knot] + (lengths[knot + 1] - lengths[knot]) * (doublings - knot)) / 1000
        return max(fitted, self._least_total(size) / size)

    def _least_total(self, size: int) -> int:
        """Each guess wins one game at most, and leads to a limited number of others."""
        if self._branching == 1:
            return size * (size + 1) // 2
        total, guesses = 0, 1
        while size > 0:
            total, size, guesses = total + size, size - guesses, guesses * self._branching
        return total

    @LazyAttribute
    def _branching(self) -> int:
        return max(self._feedback.branching(self._secrets), 1)
