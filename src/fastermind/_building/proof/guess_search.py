"""The search of one guess, and the states that the search goes through."""

from enum import Enum, auto

from .parts_search import PartsSearch


class GuessState(Enum):
    WAITING = auto()
    IN_BATCH = auto()
    SPLIT = auto()


class GuessSearch:
    """In any state, the guess is open for as long as its bound is below its budget.

    WAITING  -> IN_BATCH   One task takes the guess together with its neighbors in the list.
    IN_BATCH -> WAITING    The task ends, whether it solved the guess, refuted it or never reached it.
    WAITING  -> SPLIT      A task has just run out of time on the guess, or the guess is an opening.
    """

    __slots__ = ("bound", "first_bound", "packed", "parts", "rank", "state")
    parts: PartsSearch  # Only a split guess has parts.

    def __init__(self, rank: int, packed: int, bound: int) -> None:
        self.rank, self.packed, self.state = rank, packed, GuessState.WAITING
        self.bound = self.first_bound = bound

    def join_batch(self) -> None:
        self.state = GuessState.IN_BATCH

    def leave_batch(self) -> None:
        self.state = GuessState.WAITING

    def split(self, parts: PartsSearch) -> None:
        self.state, self.parts = GuessState.SPLIT, parts

    def raise_bound(self, bound: int) -> None:
        self.bound = max(self.bound, bound)
