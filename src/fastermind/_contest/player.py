"""The contest's entry point. It imports as little as it can, since a contest is mostly start-up."""

from __future__ import annotations

from .._base.pickling import pickled_by_name
from .._engines.nodes import ContestTable, table_guess
from .._trees.contest_tables import contest_table

TYPE_CHECKING = False  # a contest starts sooner without the module `typing`
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class _Tables(dict[int, ContestTable | None]):
    """The table for each number of digits, which is read when it is first needed."""

    def __missing__(self, length: int) -> ContestTable | None:
        return self.setdefault(length, contest_table(length))


_tables = _Tables()


@pickled_by_name
def decodificatore(configurazione: Iterable[Any]) -> list[int]:
    """Returns the next guess for a secret of N distinct digits, as a new list of N ints.

    `configurazione` is `[N, (guess, (a, b)), ...]`, where N is from 1 to 10, and a reply's two numbers may
    come in either order. This is a pure function of its argument.

    Raises:
        InvalidInput: N or a row is malformed. The message names the row.
        InconsistentHistory: No code fits the rows.
        BadTreeFile: The shipped table for N digits is missing or damaged.
    """
    if guess := table_guess(_tables, configurazione):
        return guess
    from .any_history import next_guess

    return next_guess(configurazione)
