"""A set of wide codes of which every one is known: listed if they are few, and else counted."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ..._base.caching import LazyAttribute
from ..._core.wide import census
from ..._core.wide.blocks import Blocks
from ..._core.wide.game import Clues, WideGame
from ..._game.spaces import CodeSpace

MOST_LISTED = 1 << 17

Clue = tuple[bytes, int]  # a guess, and the index of the part that its reply points to


@dataclass(frozen=True, eq=False)
class KnownCodes:
    """Those that fit the rows, of each head followed by each tail. A list has one empty head, and no rows."""

    game: WideGame
    heads: Sequence[bytes]
    tails: Blocks
    ends: Sequence[int]  # by head: how many codes there are up to its last
    rows: tuple[Clue, ...] = ()

    @classmethod
    def listed(cls, game: WideGame, codes: bytes) -> "KnownCodes":
        """From ascending codes, one after the other."""
        tails = Blocks(game, codes, game.length)
        return cls(game, [b""], tails, [tails.count])

    @classmethod
    def everything(cls, game: WideGame, space: CodeSpace) -> "KnownCodes":
        if is_listable(space):
            return cls.listed(game, every_code(space))
        head_length = space.length // 2
        heads = _beginnings(space, head_length)
        unused = space.symbols[head_length * space.distinct :]  # only their number matters
        rest = CodeSpace(space.length - head_length, unused, space.distinct)
        tails = Blocks(game, every_code(rest), rest.length)
        return cls(game, heads, tails, range(rest.count, space.count + 1, rest.count))

    @property
    def is_listed(self) -> bool:
        return not self.heads[0]

    def __len__(self) -> int:
        return self.ends[-1]

    def after(self, rows: Sequence[Clue]) -> "KnownCodes":
        if not rows:
            return self
        rows = (*self.rows, *rows)
        every_row = Clues(self.game, rows)
        if not self.is_listed:
            counts = census.counts(every_row, self.heads, self.tails)
            heads = [head for head, count in zip(self.heads, counts, strict=True) if count]
            if sum(counts) > MOST_LISTED:
                return KnownCodes(self.game, heads, self.tails, list(accumulate(filter(None, counts))), rows)
        else:
            heads = [b""]
        return self.listed(self.game, b"".join(census.codes(every_row, heads, self.tails)))

    def part_sizes(self, guess: bytes) -> list[int]:
        return census.part_sizes(self._rows, self.heads, self.tails, guess)

    def chunks(self) -> Iterator[bytes]:
        return self._chunks(self.heads)

    def codes_at(self, ranks: Sequence[int]) -> list[bytes]:
        found, length = {}, self.game.length
        first = end = 0
        for rank in sorted(ranks):
            if rank >= end:
                head = bisect_right(self.ends, rank)
                chunk, end = next(self._chunks(self.heads[head : head + 1])), self.ends[head]
                first = end - len(chunk) // length
            found[rank] = chunk[(rank - first) * length : (rank - first + 1) * length]
        return [found[rank] for rank in ranks]

    def _chunks(self, heads: Sequence[bytes]) -> Iterator[bytes]:
        return iter([self.tails.codes]) if self.is_listed else census.codes(self._rows, heads, self.tails)

    @LazyAttribute
    def _rows(self) -> Clues:
        return Clues(self.game, self.rows)


def is_listable(space: CodeSpace) -> bool:
    return space.words is not None or space.count <= MOST_LISTED


def every_code(space: CodeSpace) -> bytes:
    """Ascending, one after the other."""
    if space.words is not None:
        return space.indices("".join(space.words))
    return b"".join(_beginnings(space, space.length))


def _beginnings(space: CodeSpace, length: int) -> list[bytes]:
    """The ways in which the space's codes start, ascending."""
    symbols, blank = range(len(space.alphabet)), len(space.symbols)
    firsts = [symbol for symbol in symbols if space.alphabet[symbol] != space.barred_first]
    codes = [bytes([symbol]) for symbol in firsts]
    for _ in range(length - 1):
        codes = [
            code + bytes([symbol])
            for code in codes
            for symbol in symbols
            if not space.distinct or symbol == blank or symbol not in code
        ]
    return codes
