"""A position of the listed engine."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..._core.listed.legal import new_root
from ..._core.sets.position import Root
from ..._core.sets.reply_numbers import number_of
from ..._game.forms import Turn
from ..._game.hard import Demands
from ..._game.scoring import AnyReply
from ..interface import Position
from ..replies import reply_for

if TYPE_CHECKING:
    from .engine import ListedEngine


class ListedPosition(Position):
    __slots__ = ("_codes", "_demands", "_latest", "_numbers", "engine", "game", "turns")

    engine: "ListedEngine"

    def __init__(
        self, engine: "ListedEngine", codes: bytes, turns: tuple[Turn, ...], demands: Demands
    ) -> None:
        """`codes` has each secret's number among the guesses, ascending, in 64 bits."""
        self.engine, self.game, self.turns = engine, engine.game, turns
        self._codes, self._numbers, self._demands = codes, memoryview(codes).cast("Q"), demands
        # A guess's parts are kept, since a caller that counts them often goes on to visit each.
        self._latest: tuple[str, dict[AnyReply, bytes]] = "", {}

    def after(self, turn: Turn, /) -> "ListedPosition":
        """In hard mode, a turn that rules no code out is still kept if it demands more of later guesses."""
        (guess, part), (latest, parts) = turn, self._latest
        if guess == latest:
            kept = parts.get(part, b"")
        else:
            kept = self.engine.compiled.kept(self._codes, self.game.guesses.indices(guess), number_of(part))
        demands = self._demands.after(turn) if self.game.hard else self._demands
        if len(kept) == len(self._codes) and demands == self._demands:
            return self
        return ListedPosition(self.engine, kept, (*self.turns, turn), demands)

    def parts(self, guess: str) -> dict[AnyReply, int]:
        latest, parts = self._latest
        if guess != latest:
            numbered = self.engine.compiled.parts(self._codes, self.game.guesses.indices(guess))
            parts = dict(sorted((reply_for(self.game, number), codes) for number, codes in numbered.items()))
            self._latest = guess, parts
        return {part: len(codes) // self._numbers.itemsize for part, codes in parts.items()}

    def __contains__(self, code: str) -> bool:
        number = self.engine.numbers.get(code, -1)
        rank = bisect_left(self._numbers, number)
        return rank < len(self) and self._numbers[rank] == number

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[str]:
        return map(self.engine.guesses.__getitem__, self._numbers)

    def code_at(self, rank: int) -> str:
        return self.engine.guesses[self._numbers[rank]]

    def index_chunks(self) -> Iterator[bytes]:
        yield self.game.secrets.indices("".join(self))

    @property
    def nbytes(self) -> int:
        return 2 * len(self._codes)  # the latest parts hold every code again

    def root(self, left: int, most: int | None = None, tries: int = 0) -> Root:
        """Returns the position for a compiled search, with all its codes or an even sample of `most`."""
        codes = self._codes if most is None else self._numbers[:: (len(self) - 1) // most + 1].tobytes()
        indices, (greens, copies) = self.game.guesses.indices, self._demands
        return new_root(
            codes,
            left,
            tries,
            [(position, *indices(symbol)) for position, symbol in greens],
            [(*indices(symbol), least) for symbol, least in copies],
        )


def as_listed(position: Position) -> ListedPosition:
    """Narrows the type. The listed engine is only ever given listed positions."""
    assert isinstance(position, ListedPosition)
    return position
