"""What a proof and an estimate both find."""

from typing import NamedTuple


class Totals(NamedTuple):
    """Guesses to finish, summed over the games that are still possible."""

    least: float  # the total if the best guess comes first
    excess: float  # what the guess that is assessed adds to that: from 0 to one guess for each game
    games: int
    best: str | None  # the best guess, or None where finding it would take a second search
    exact: bool
