"""What a proof and an estimate both find."""

from typing import NamedTuple


class Totals(NamedTuple):
    """Guesses to finish, summed over the games that are still possible."""

    least: float  # starting with the best guess
    excess: float  # what the guess that is assessed adds to that: from 0 to one guess for each game
    games: int
    best: str | None  # None where finding it would take a second search
    exact: bool
