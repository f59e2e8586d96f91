"""Everything that fastermind raises on purpose."""

from collections.abc import Iterable


class FastermindError(Exception):
    """The base of every fastermind error."""


class InvalidInput(FastermindError, ValueError):
    """Input that is malformed, illegal under the rules, or past a stated limit."""


class InconsistentHistory(FastermindError, ValueError):
    """A history that no code fits.

    `suspects` lists each row whose removal alone would make the history consistent. Rows count from 1.
    """

    def __init__(self, message: str, suspects: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.suspects = list(suspects)


class BadTreeFile(FastermindError):
    """A tree, checkpoint or shipped table that is damaged, missing or of an unknown format."""


class LimitNotMet(FastermindError):
    """No tree was found that wins every game within `max_guesses`, or a player exceeded that limit."""
