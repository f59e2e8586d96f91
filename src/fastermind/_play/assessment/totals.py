"""What a proof and an estimate both find."""

from typing import NamedTuple


class Totals(NamedTuple):
    """Guesses to finish, summed over the games that are still possible."""

    least: float  # the total if the best guess comes first
    excess: (
        float  # what the guess that is assessed adds to that: 0 or more, and over `games` only in hard mode
    )
    games: int
    best: str | None  # the best guess, or None where finding it would take a second search
    exact: bool
