"""Forecasting how many guesses a game still needs, from the sizes of a guess's parts, in any engine."""

import math
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import Any

from .._base.caching import LazyAttribute
from .._engines.interface import Position
from .._game.game import Game
from .._game.spaces import count_orderings

_SPREAD = 0.11  # the standard deviation of a position's game lengths is about this share of their mean
_SAMPLE = 64  # the orderings of so many secrets are counted


def bits(sizes: Collection[int]) -> float:
    """Returns the information in a reply, from the sizes of the parts that are not empty."""
    total = sum(sizes)
    return math.fsum(size * math.log2(total / size) for size in sizes) / total if total else 0.0


class Forecast:
    """The mean number of guesses that finish the games of one position, the next guess included."""

    def __init__(self, position: Position) -> None:
        self._position, self._feedback = position, position.game.feedback

    def typical(self, parts: Mapping[Any, int]) -> float:
        """Returns the mean for a guess with these parts, if each takes as long as is usual for its size."""
        return self._mean(parts, self._typical_length)

    def at_rate(self, parts: Mapping[Any, int], rate: float) -> float:
        """Returns the mean if each later guess tells `rate` bits, and the last two codes take 1.5 guesses."""
        return self._mean(parts, lambda size: 1.5 + math.log2(size / 2) / rate)

    def chance(self, parts: Mapping[Any, int], mean: float, tries: int) -> float:
        """Returns the chance of a win within the tries, for a guess whose games have this mean length.

        The lengths are taken to be spread normally, or evenly where orderings must be tried one by one. Two
        certainties bound the result. Guessing a part's codes in turn wins a game with each try, and no guess
        makes more parts than the rules allow.
        """
        if wait := self.wait_for_the_ordering:  # each ordering is as likely as the next to be the secret
            forecast = (tries - mean + wait + 1) / (2 * wait + 1)
        else:
            forecast = math.erfc((mean - tries - 0.5) / (_SPREAD * mean * math.sqrt(2))) / 2
        games = sum(parts.values())
        guesses = tries - 1 if self._branching == 1 else min(tries - 1, games.bit_length())
        room = sum(self._branching**guess for guess in range(guesses))
        least, most = (sum(min(size, found) for size in parts.values()) for found in (tries - 1, room))
        return max(least / games, min(forecast, most / games))

    @LazyAttribute
    def wait_for_the_ordering(self) -> float:
        """The mean guesses spent on a secret's other orderings, where only a win tells them apart."""
        position = self._position
        if not position.game.hides_order:
            return 0.0
        orderings = [min(count_orderings(code), position.size) for code in position.sample(_SAMPLE, 0)]
        return (sum(orderings) / len(orderings) - 1) / 2 if orderings else 0.0

    def _mean(self, parts: Mapping[Any, int], length_of: Callable[[int], float]) -> float:
        """`length_of` forecasts the mean guesses for a part of some size, and two certainties bound it.

        At best one code takes one guess and the others take two. At worst the codes are guessed in turn.
        """
        later = math.fsum(
            size * min(max(length_of(size) + self.wait_for_the_ordering, 2 - 1 / size), (size + 1) / 2)
            for reply, size in parts.items()
            if reply != self._feedback.win
        )
        return 1 + later / sum(parts.values())

    def _typical_length(self, size: int) -> float:
        """Returns the usual mean guesses for so many codes. The engines rank by the same curve."""
        lengths, doublings = self._feedback.typical_lengths, math.log2(size)
        knot = min(int(doublings), len(lengths) - 2)
        fitted = (lengths[knot] + (lengths[knot + 1] - lengths[knot]) * (doublings - knot)) / 1000
        return max(fitted, self._least_total(size) / size)

    def _least_total(self, size: int) -> int:
        """Returns a lower bound: a guess wins one game at most, and has at most `_branching` other parts."""
        if self._branching == 1:
            return size * (size + 1) // 2
        total, guesses = 0, 1
        while size > 0:
            total, size, guesses = total + size, size - guesses, guesses * self._branching
        return total

    @LazyAttribute
    def _branching(self) -> int:
        return _branching_of(self._position.game)


@lru_cache(maxsize=16)
def _branching_of(game: Game) -> int:
    """The number is kept, since finding it takes longer than the rest of a forecast."""
    return max(game.feedback.branching(game.secrets), 1)
