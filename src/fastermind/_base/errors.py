"""Everything that fastermind raises on purpose."""

from __future__ import annotations

from .pickling import pickled_by_name

TYPE_CHECKING = False  # a contest starts sooner without the module `typing`
if TYPE_CHECKING:
    from collections.abc import Iterable


@pickled_by_name
class FastermindError(Exception):
    """The base of every fastermind error."""


@pickled_by_name
class InvalidInput(FastermindError, ValueError):
    """Input that is malformed, illegal under the rules, or past a stated limit."""


@pickled_by_name
class InconsistentHistory(FastermindError, ValueError):
    """A history that no code fits.

    `suspects` lists each row whose removal alone would make the history consistent. Rows count from 1.
    """

    def __init__(self, message: str, suspects: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.suspects = list(suspects)


@pickled_by_name
class BadTreeFile(FastermindError):
    """A tree, checkpoint or shipped table that is damaged, missing or of an unknown format."""


@pickled_by_name
class LimitNotMet(FastermindError):
    """No tree was found that wins every game within `max_guesses`, or a player exceeded that limit."""
