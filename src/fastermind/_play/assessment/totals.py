"""What a proof and an estimate both find."""

from typing import NamedTuple


class Totals(NamedTuple):
    """Guesses to finish, summed over the games that are still possible."""

    least: float  # the total if the best guess comes first
    # The assessed guess adds this much to the least total. It exceeds `games` only in hard mode.
    excess: float
    games: int
    best: str | None  # the best guess, or None where finding it would take a second search
    exact: bool
