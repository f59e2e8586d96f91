"""How many codes are left, as a board or a review shows it."""

from typing import NamedTuple

from .._engines.interface import Position


class Count(NamedTuple):
    """A number of codes that fit."""

    codes: int
    exact: bool  # if this is false, `codes` is an estimate, and 0 means that no code was found


def count_of(position: Position) -> Count:
    return Count(position.size, position.exact)
