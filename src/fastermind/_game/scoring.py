"""The ways of scoring a guess. Each turns an *outcome*, the symbols placed and in common, into a reply.

A scoring says nothing else about itself. `Feedback` works the rest out from its replies.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

Outcome = tuple[int, int]  # (placed, common)


class Reply(NamedTuple):
    """How many symbols are in the right place, and how many more are in a wrong one."""

    placed: int
    misplaced: int


class Win(Reply):
    """The reply to a guess that was the secret. It equals (length, 0), and is printed as any reply is.

    Where a reply's numbers may be swapped, a plain (length, 0) may also mean that every symbol is present
    and none is placed. Only this class says that the guess won.
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(Reply(*self))


@dataclass(frozen=True)
class Scoring:
    """The standard way: each symbol of the secret answers one peg of the guess at most."""

    length: int

    name: ClassVar[str] = "standard"
    meaning: ClassVar[str] = "a symbol of the secret answers one peg of the guess"
    refusal: ClassVar[str] = "the scoring has no such reply"  # may name the {length}
    answers_repeats: ClassVar[bool] = False  # which of the two ways `common` counts

    def reply(self, placed: int, common: int) -> Reply:
        """To a guess that does not win. It has at most `length` pegs, and is never (length, 0)."""
        return Reply(placed, common - placed)

    def score(self, secret: str, guess: str) -> Reply:
        if secret == guess:
            return Win(self.length, 0)
        return self.reply(sum(map(str.__eq__, secret, guess)), self.common(secret, guess))

    def common(self, secret: str, guess: str) -> int:
        """As the kernels count it, so no scoring may override this."""
        if self.answers_repeats:
            return sum(symbol in secret for symbol in guess)
        return sum(min(secret.count(symbol), guess.count(symbol)) for symbol in set(guess))

    def can_happen(self, placed: int, common: int) -> bool:
        """With all other pegs placed, the last can be in common only as a repeat of one of them."""
        if (placed, common) == (self.length - 1, self.length):
            return self.answers_repeats and placed > 0
        return True


class PlacedOnly(Scoring):
    name = "placed-only"
    meaning = "only the placed symbols are counted"
    refusal = "placed-only scoring counts no misplaced symbols"

    def reply(self, placed: int, common: int) -> Reply:
        return Reply(placed, 0)


class SharedOnly(Scoring):
    name = "shared-only"
    meaning = "only the shared symbols are counted, placed or not"
    refusal = "shared-only scoring gives (0, shared), or ({length}, 0) for the win"

    def reply(self, placed: int, common: int) -> Reply:
        return Reply(0, common)


class EachPeg(Scoring):
    name = "each-peg"
    meaning = "the scorer counts each copy of a symbol in the guess, even past its copies in the secret"
    answers_repeats = True


SCORINGS = {scoring.name: scoring for scoring in (Scoring, PlacedOnly, SharedOnly, EachPeg)}
