"""A position of the packed engine. Its compiled base class holds the set of secrets, and has `after`."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..._core.calls.narrowing import Narrowing
from ..._core.calls.pairs import unpacked, zeros
from ..._core.sets.histograms import add_histograms
from ..._core.sets.position import Root
from ..._game.limits import MAX_COUNTED_SECRETS
from ..._game.scoring import AnyReply
from ..interface import Position

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from .engine import PackedEngine

_CHUNK = 1 << 16  # the codes that are read out of a set at a time


class PackedPosition(Narrowing, Position):
    __slots__ = ()

    engine: "PackedEngine"
    exact = True

    @property
    def nbytes(self) -> int:
        return self.secrets.nbytes

    def __contains__(self, code: str) -> bool:
        packed = self.pack(code)
        rank = bisect_left(range(len(self)), packed, key=self._packed_at)
        return rank < len(self) and self._packed_at(rank) == packed

    def parts(self, guess: str) -> dict[AnyReply, int]:
        sizes = zip(self.game.feedback.parts, self.secrets.part_sizes(self.pack(guess)), strict=True)
        return {part: size for part, size in sorted(sizes) if size}

    def code_at(self, rank: int) -> str:
        return self.engine.unpack(self._packed_at(rank))

    def index_chunks(self) -> Iterator[bytes]:
        return (unpacked(chunk, self.game.length) for chunk in self._packed_chunks())

    def histograms(self, guesses: "NDArray[Any]") -> "NDArray[Any]":
        import numpy as np

        from ..._game.arrays import as_histograms

        length = self.game.length
        shifts = np.arange(4 * length - 4, -1, -4).astype(np.uint64)
        numbers = (guesses.astype(np.uint64) << shifts).sum(axis=1, dtype=np.uint64)
        # Sorted neighbours read many of the same bit planes (_core/sets/planes.pyx), which stay in the cache.
        packed, places = np.unique(numbers, return_inverse=True)
        counts = zeros(packed.nbytes * (length + 1) ** 2)  # a count is as wide as a packed code
        reply_for = self.game.feedback.as_counts("histograms()").reply_for
        add_histograms(self.engine.compiled, reply_for, self._packed_chunks(), packed.tobytes(), counts)
        return as_histograms(counts, length)[places]

    def root(self, left: int, most: int = MAX_COUNTED_SECRETS, tries: int = 0) -> Root:
        """Returns the position for a compiled search, with all its codes or an even sample of `most`."""
        guesses = [self.pack(guess) for guess, _ in self.turns]
        return Root(self.secrets.codes(0, len(self), most), guesses, left, tries)

    def _packed_at(self, rank: int) -> int:
        return memoryview(self.secrets.codes(rank, rank + 1, 1)).cast("Q")[0]

    def _packed_chunks(self) -> Iterator[bytes]:
        return (self.secrets.codes(rank, rank + _CHUNK, _CHUNK) for rank in range(0, len(self), _CHUNK))


def as_packed(position: Position) -> PackedPosition:
    """Narrows the type. The packed engine is only ever given packed positions."""
    assert isinstance(position, PackedPosition)
    return position
