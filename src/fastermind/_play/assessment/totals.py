"""What a proof and an estimate both find."""

from collections.abc import Callable
from typing import NamedTuple


class Totals(NamedTuple):
    """Guesses to finish, summed over the games that are still possible."""

    # The total if the best guess comes first. Where that total is slower to find than the loss, this field is
    # a function that returns it.
    least: float | Callable[[], float]
    # The assessed guess adds this much to the least total. It exceeds `games` only in hard mode.
    excess: float
    games: int
    best: str | None  # the best guess, or None where finding it would take a second search
    exact: bool

    def mean(self) -> float:
        """Returns the mean guesses to finish, if the assessed guess comes first."""
        return ((self.least() if callable(self.least) else self.least) + self.excess) / self.games
