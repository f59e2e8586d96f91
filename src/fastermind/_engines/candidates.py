"""A position as users see it: the secrets that are still possible."""

import sys
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

from .._base.checks import checked_seed, quote, whole_number
from .._base.errors import InvalidInput
from .._game.codes import (
    Code,
    CodeLike,
    ReplyLike,
    Row,
    public_code,
    public_history,
    read_guess,
    read_history,
    read_move,
    read_secret,
    refuse_indices,
)
from .._game.feedback import Reply
from .._game.game import checked_rules, game_of
from .._game.notation import spelling_of
from .._game.rules import Rules
from .interface import AnyPosition, histograms, position_at

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_HASHED = 4  # codes, evenly spaced


class Candidates(Sequence[Code]):
    """An immutable set of secrets, in ascending order. It starts as all that the rules allow."""

    __slots__ = ("_position",)

    def __init__(self, rules: Rules) -> None:
        self._position = position_at(checked_rules(rules))

    @property
    def rules(self) -> Rules:
        return self._position.rules

    @property
    def exact(self) -> bool:
        """Whether every code that fits is known. It always is, in a game of up to 9^9 secrets."""
        return self._position.exact

    @property
    def size(self) -> int:
        """How many codes fit: an estimate, unless `exact`. It is 0 if the search found none."""
        return self._position.size

    def __bool__(self) -> bool:
        return bool(self._position)

    def __len__(self) -> int:
        return len(self._listed("len()"))

    def __iter__(self) -> Iterator[Code]:
        codes, spelling = iter(self._listed("iteration")), spelling_of(self.rules)
        return map(spelling.public, codes) if spelling.labelled else codes

    @overload
    def __getitem__(self, rank: int) -> Code: ...
    @overload
    def __getitem__(self, rank: slice) -> list[Code]: ...
    def __getitem__(self, rank: int | slice) -> Code | list[Code]:
        try:
            ranks = range(len(self._listed("indexing")))[rank]
        except IndexError:
            raise IndexError(f"there is no code of rank {quote(rank)} among {len(self):,}") from None
        if isinstance(ranks, range):
            return [self[one] for one in ranks]
        return public_code(self.rules, self._position.code_at(ranks))

    def __contains__(self, code: object) -> bool:
        try:
            return read_secret(self.rules, code) in self._position
        except InvalidInput:
            refuse_indices(self.rules, code, "code")  # the code that such a row stands for may well fit
            return False

    def count(self, value: object) -> int:
        """1 if the code fits, and otherwise 0."""
        return int(value in self)

    def index(self, value: object, start: int = 0, stop: int = sys.maxsize) -> int:
        """The rank of a code, given in any form. A code that is not in the set raises InvalidInput."""
        position, indices = self._listed("index()"), game_of(self.rules).secrets.indices
        if value in self:
            ranks, wanted = range(len(position)), indices(read_secret(self.rules, value))
            rank = bisect_left(ranks, wanted, key=lambda rank: indices(position.code_at(rank)))
            if rank in ranks[start:stop]:
                return rank
        raise InvalidInput(f"{quote(value)} is not among these candidates")

    def __eq__(self, other: object) -> bool:
        """Sets that are not exact cannot be compared code by code, so they must come from the same rows."""
        if not isinstance(other, Candidates):
            return NotImplemented
        if self.rules != other.rules or self.exact != other.exact:
            return False
        if set(self._position.turns) == set(other._position.turns):
            return True
        return self.exact and len(self) == len(other) and _digest(self._position) == _digest(other._position)

    def __hash__(self) -> int:
        if not self.exact:
            return hash((self.rules, frozenset(self._position.turns)))
        return hash((self.rules, len(self), *self[:: len(self) // _HASHED + 1]))

    def __repr__(self) -> str:
        return f"<Candidates: {size_text(self._position)} under {self.rules}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Candidates, (self.rules,), public_history(self.rules, self._position.turns)

    def __setstate__(self, rows: tuple[Row, ...]) -> None:
        self._position = self._position.after_all(read_history(self.rules, rows))

    def filter(self, guess: CodeLike, reply: ReplyLike) -> "Candidates":
        """Those that give this reply to this guess; possibly none."""
        position = self._position
        return candidates_at(position.after(*read_move(position.rules, guess, reply)))

    def sample(self, k: int, seed: int = 0) -> list[Code]:
        """Up to `k` different codes that fit, drawn as evenly as can be. One seed gives one answer."""
        codes = self._position.sample(whole_number(k, "the sample", 0, sys.maxsize), checked_seed(seed))
        return list(map(spelling_of(self.rules).public, codes))

    def parts(self, guess: CodeLike) -> dict[Reply, int]:
        """How many candidates give each reply to a guess. The win's key equals (length, 0)."""
        return self._listed("parts()").parts(read_guess(self.rules, guess))

    def to_numpy(self) -> "NDArray[Any]":
        """An (n, length) uint8 array of symbol indices. A row is not a code: `rules.decode` makes it one."""
        from .._game.arrays import joined  # NumPy takes longer to import than a contest takes to play

        return joined(self._listed("to_numpy()").index_chunks(), len(self), self.rules.length)

    def histograms(self, guesses: "ArrayLike") -> "NDArray[Any]":
        """Ordered replies counted by [guess, placed, misplaced], for a (g, length) array of indices."""
        return histograms(self._listed("histograms()"), guesses)

    def _listed(self, need: str) -> AnyPosition:
        if not self._position.exact:
            raise InvalidInput(
                f"{need} needs every code, and these are too many or too hard to list: "
                "use size, sample(k), filter() or `in` until exact is true"
            )
        return self._position


def candidates_at(position: AnyPosition) -> Candidates:
    candidates = object.__new__(Candidates)
    candidates._position = position
    return candidates


def position_of(candidates: Candidates) -> AnyPosition:
    return candidates._position  # noqa: SLF001


def size_text(position: AnyPosition) -> str:
    if position.lost:
        return "?"
    return f"{position.size:,}" if position.exact else f"about {position.size:.2g}"


def _digest(position: AnyPosition) -> bytes:
    """Of the codes, which may be too many to hold at once, and may come in chunks of any size."""
    from hashlib import sha256

    digest = sha256()
    for chunk in position.index_chunks():
        digest.update(chunk)
    return digest.digest()
